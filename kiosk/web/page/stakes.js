// What a game is played for: in a tournament, what it takes and who is going through so far.

import { byId, make, name, redraw, squeezed } from "./parts.js";
import { _ } from "./words.js";

export function showStakes({ stakes }) {
  byId("stakes").hidden = !stakes;
  document.body.classList.toggle("staked", Boolean(stakes));
  if (!stakes) return;
  const one = (card) => make("span", "through", name(card), " ", make("b", "", card.total));
  const through = (names) => _("Through so far: {names}", { names });
  redraw(byId("stakes"), stakes, () => [
    make("p", "need fit", stakes.words),
    stakes.through.length > 0 && squeezed("p", stakes.through, one, 1, through),
  ]);
}
