// The other baskets: a tile for each, with its game in play. A final there takes the stage while none is on here.

import { badge, byId, coloured, diceRow, isTv, make, name, redraw, squeezed, tally } from "./parts.js";

const ROOMY = 3; // tiles; with more, a TV's have room only for the player who is up

const isUp = (score, game) => score.id === game.up;

function brief(game, isRoomy) {
  const one = (score) => make("span", isUp(score, game) ? "rolling" : "", name(score), "\u00a0", tally(score));
  if (isRoomy) return squeezed("p", game.scores, one, isTv ? 1 : Infinity);
  const up = game.scores.find((score) => isUp(score, game));
  return make("p", "fit", one(up));
}

function tile(basket, isRoomy) {
  const { game } = basket;
  const about = game ? [game.title, isRoomy && game.round].filter(Boolean).join(" · ") : basket.doing;
  const called = isRoomy && basket.called.length > 0 && squeezed("p", basket.called, (each) => name({ name: each }), isTv ? 1 : Infinity);
  const heading = make("h3", "", badge(basket), make("span", "fit", name(basket)));
  return coloured(make("li", game ? "busy" : "", heading, make("p", "fit", about), game ? brief(game, isRoomy) : called), basket);
}

function stage(basket) {
  const { game } = basket;
  const line = (score) => coloured(make("li", isUp(score, game) ? "rolling" : "", badge(score), make("span", "fit", name(score)), tally(score)), score);
  return [
    make("h2", "fit", game.title, " · ", name(basket)),
    make("p", "", game.round),
    diceRow(game.dice.length ? game.dice : [0, 0, 0, 0, 0]),
    make("ol", game.scores.length > 4 ? "many" : "", ...game.scores.map(line)),
  ];
}

if (!isTv) byId("now").after(byId("baskets")); // a phone's first screen is for its own guest and basket

export function showBaskets({ baskets, turn }) {
  const final = !turn && baskets.find((basket) => basket.has_the_final);
  const tiled = final ? [] : baskets;
  byId("baskets").hidden = !tiled.length;
  byId("elsewhere").hidden = !final;
  document.body.classList.toggle("watching", Boolean(final));
  document.body.classList.toggle("tiled", tiled.length > 0);
  redraw(byId("baskets"), tiled, () => tiled.map((basket) => tile(basket, !isTv || tiled.length <= ROOMY)));
  redraw(byId("elsewhere"), final, () => (final ? stage(final) : []));
}
