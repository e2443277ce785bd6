// Whose turn it is, the dice, and the figures that the game's guide gives.

import { badge, byId, coloured, diceRow, face, gameIcon, make, move, name, redraw, tumble } from "./parts.js";
import { _, pgettext } from "./words.js";

function stage(turn) {
  if (turn.paused) return _("Paused");
  if (turn.asking) return _("Check the kiosk");
  if (turn.roll) return turn.roll_words;
  return turn.is_computers ? _("The robot is rolling") : _("Roll the dice!");
}

// A team's turn is called with the member who takes it.
function called(player) {
  const member = name({ name: player.thrower });
  return player.thrower ? _("{member} for {team}", { member, team: name(player) }) : name(player);
}

// Whether dice have landed between these two turns. Undo and Fix change dice too, but throw none.
export function hasThrown(before, turn) {
  if (!before || !turn?.roll) return false;
  return turn.played > before.played || (turn.played === before.played && turn.roll > before.roll);
}

// Whether a roll has ended a turn between these two boards, so that it was never shown as the turn's dice.
export function hasEndedItself(before, { turn, result }) {
  if (!before?.turn) return false;
  return turn ? turn.played === before.turn.played + 1 && turn.last.is_automatic : result?.game === before.game.game && result.last_roll.length > 0;
}

function showDice(turn, before) {
  const dice = byId("dice");
  const slots = Array.from({ length: turn.hand_size }, (_nothing, slot) => slot);
  const die = (slot) => {
    const isAside = turn.aside.includes(slot);
    return make("div", isAside ? "die aside" : "die", face(turn.dice[slot]), make("b", "", isAside ? _("Set aside") : pgettext("under a die", "Kept")));
  };
  dice.style.setProperty("--dice", turn.hand_size);
  redraw(dice, [turn.dice, turn.roll, turn.aside, turn.hand_size], () => slots.map(die));
  for (const slot of slots) {
    dice.children[slot].classList.toggle("held", turn.held.includes(slot));
    if (hasThrown(before, turn) && !turn.kept.includes(slot)) tumble(dice.children[slot].firstChild, slot);
  }
}

function figure({ label, value, note, dice, icons, is_alarm }) {
  const row = icons.length > 0 && make("b", "tally", ...icons.map((symbol) => gameIcon(symbol)));
  const shown = dice.length ? diceRow(dice) : row || make("b", "fit", value);
  const element = make("div", is_alarm ? "figure alarm" : "figure", make("p", "label", label), make("div", "value", shown), make("p", "note", note));
  element.style.setProperty("--dice", dice.length);
  return element;
}

function showFigures(board, before) {
  const { figures } = board.turn;
  byId("turn").classList.toggle("figured", figures.length > 0);
  const isNew = redraw(byId("facts"), figures, () => figures.map(figure));
  if (isNew && hasEndedItself(before, board)) byId("facts").querySelectorAll(".face").forEach(tumble);
}

export function showTurn(board, before) {
  const { turn, format } = board;
  byId("turn").hidden = !turn;
  if (!turn) return;
  coloured(byId("turn"), turn.player).classList.toggle("waiting", !turn.roll);
  const isNew = redraw(byId("up"), turn.player, () => [
    badge(turn.player),
    make("h2", "fit", called(turn.player)),
  ]);
  redraw(byId("next"), turn.next, () =>
    turn.next ? [make("span", "label", pgettext("the next player", "Next")), badge(turn.next), make("span", "fit", called(turn.next))] : [],
  );
  byId("turn").classList.toggle("paused", turn.paused);
  byId("when").textContent = turn.when;
  byId("stage").textContent = stage(turn);
  byId("last").textContent = turn.roll ? "" : turn.last?.words ?? format.pitch;
  byId("need").textContent = turn.need;
  showDice(turn, before?.turn);
  showFigures(board, before);
  if (isNew && before) {
    move(byId("who"), { clipPath: ["inset(0 100% 0 0)", "inset(0)"] }, { duration: 550 });
    move(byId("up"), { transform: ["translateX(-18%)", "none"], opacity: [0, 1] }, { duration: 700 });
  }
}
