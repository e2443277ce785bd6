// What a game's result means: at its end, and until the next begins.

import { badge, byId, coloured, diceRow, face, make, move, name, redraw, tally } from "./parts.js";
import { _ } from "./words.js";

const STEPS = 3;

function step(player) {
  const block = make("div", "block", tally(player), make("span", "", player.label));
  const medal = player.is_gold ? "gold" : "";
  return coloured(make("li", `place-${player.place} ${medal}`, badge(player), make("div", "fit", name(player)), block), player);
}

function line(player) {
  const place = make("span", player.is_gold ? "place first" : "place", player.place);
  return make("li", "", place, badge(player), make("div", "fit", name(player)), tally(player));
}

export function showResult({ result, turn, game }, before) {
  byId("welcome").hidden = Boolean(result || turn);
  byId("result").hidden = !result;
  if (!result) return;
  const others = result.podium.slice(STEPS);
  const lead = [result.title || (!game.finished && _("Last game")), result.about].filter(Boolean).join(" · ");
  const closing = game.finished ? result.last_roll : [];
  Object.assign(byId("lately"), { hidden: !lead, textContent: lead });
  byId("result").dataset.occasion = result.occasion;
  byId("result").classList.toggle("many", others.length > 2);
  byId("result").classList.toggle("won", result.podium.some((player) => player.is_gold) || result.occasion === "title");
  byId("cup").hidden = result.occasion !== "title";
  byId("meaning").textContent = result.words;
  Object.assign(byId("save"), { href: `/cards/${result.game}.png`, hidden: result.game === null });
  redraw(byId("winners"), result.headline, () => [make("div", "fit", result.headline)]);
  redraw(byId("closing"), closing, () => (closing.length ? [make("span", "", _("The last roll")), diceRow(closing)] : []));
  redraw(byId("others"), others, () => others.map(line));
  redraw(byId("podium"), result, () => result.podium.slice(0, STEPS).map(step));
  if (!before?.turn) return;
  [...byId("podium").children].reverse().forEach((riser, order) => {
    move(riser, { transform: ["translateY(100%)", "none"], opacity: [0, 1] }, { duration: 700, delay: 450 * order });
  });
}

byId("welcome").querySelector(".dice").append(...[1, 2, 3, 4, 5].map((value) => make("div", "die", face(value))));
