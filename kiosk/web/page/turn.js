// Whose turn it is, and the dice.

import { badge, byId, coloured, face, make, move, name, redraw, tumble } from "./parts.js";

const SLOTS = [0, 1, 2, 3, 4];

function stage(turn) {
  if (turn.paused) return "Paused";
  if (turn.asking) return "Check the kiosk";
  if (turn.roll) return `Roll ${turn.roll} of 3`;
  return turn.is_computers ? "The computer throws" : "Throw the dice";
}

// A team's turn is called with the member who takes it.
const called = (player) => (player.thrower ? [name({ name: player.thrower }), " for ", name(player)] : [name(player)]);

// Whether dice have landed between these two turns. Undo and Fix change dice too, but throw none.
export function hasThrown(before, turn) {
  if (!before || !turn?.roll) return false;
  return turn.played > before.played || (turn.played === before.played && turn.roll > before.roll);
}

function showDice(turn, before) {
  const dice = byId("dice");
  redraw(dice, [turn.dice, turn.roll], () =>
    SLOTS.map((slot) => make("div", "die", face(turn.dice[slot]), make("b", "", "Held"))),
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
    make("h2", "fit", ...called(turn.player), !turn.player.thrower && "'s turn"),
  ]);
  redraw(byId("next"), turn.next, () =>
    turn.next ? [make("span", "label", "Next"), badge(turn.next), make("span", "fit", ...called(turn.next))] : [],
  );
  byId("subline").textContent = `${turn.when} · ${stage(turn)}`;
  byId("last").textContent = turn.roll ? "" : turn.last?.words ?? "";
  showDice(turn, before?.turn);
  if (isNew && before) {
    move(byId("who"), { clipPath: ["inset(0 100% 0 0)", "inset(0)"] }, { duration: 550 });
    move(byId("up"), { transform: ["translateX(-18%)", "none"], opacity: [0, 1] }, { duration: 700 });
  }
}
