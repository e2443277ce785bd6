// Who won: at the end of a game, and until the next begins.

import { badge, byId, coloured, face, make, move, name, ordinal, redraw } from "./parts.js";

const STEPS = 3;

function step(player) {
  const block = make("div", "block", make("b", "", player.total), make("span", "", ordinal(player.place)));
  return coloured(make("li", `place-${player.place}`, badge(player), make("div", "fit", name(player)), block), player);
}

function line(player) {
  const total = make("b", "", player.total);
  return make("li", "", make("span", "place", player.place), badge(player), make("div", "fit", name(player)), total);
}

export function showResult({ result, turn, game }, before) {
  byId("welcome").hidden = Boolean(result || turn);
  byId("result").hidden = !result;
  if (!result) return;
  const others = result.podium.slice(STEPS);
  byId("lately").hidden = game.finished;
  byId("result").classList.toggle("many", others.length > 2);
  Object.assign(byId("save"), { href: `/cards/${result.game}.png`, hidden: result.game === null });
  redraw(byId("winners"), result.headline, () => [make("div", "fit", result.headline)]);
  redraw(byId("others"), others, () => others.map(line));
  redraw(byId("podium"), result, () => result.podium.slice(0, STEPS).map(step));
  if (!before?.turn) return;
  [...byId("podium").children].reverse().forEach((riser, order) => {
    move(riser, { transform: ["translateY(100%)", "none"], opacity: [0, 1] }, { duration: 700, delay: 450 * order });
  });
}

byId("welcome").firstElementChild.append(...[1, 2, 3, 4, 5].map((value) => make("div", "die", face(value))));
