// Whose turn it is, and the dice.

import { badge, byId, coloured, face, make, move, name, redraw, tumble } from "./parts.js";
import { _, pgettext } from "./words.js";

const SLOTS = [0, 1, 2, 3, 4];

function stage(turn) {
  if (turn.paused) return _("Paused");
  if (turn.asking) return _("Check the kiosk");
  if (turn.roll) return _("Roll {number} of 3", { number: turn.roll });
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

function showDice(turn, before) {
  const dice = byId("dice");
  redraw(dice, [turn.dice, turn.roll], () =>
    SLOTS.map((slot) => make("div", "die", face(turn.dice[slot]), make("b", "", pgettext("under a die", "Kept")))),
  );
  for (const slot of SLOTS) {
    dice.children[slot].classList.toggle("held", turn.held.includes(slot));
    if (hasThrown(before, turn) && !turn.kept.includes(slot)) tumble(dice.children[slot].firstChild, slot);
  }
}

export function showTurn({ turn }, before) {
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
  byId("last").textContent = turn.roll ? "" : turn.last?.words ?? "";
  showDice(turn, before?.turn);
  if (isNew && before) {
    move(byId("who"), { clipPath: ["inset(0 100% 0 0)", "inset(0)"] }, { duration: 550 });
    move(byId("up"), { transform: ["translateX(-18%)", "none"], opacity: [0, 1] }, { duration: 700 });
  }
}
