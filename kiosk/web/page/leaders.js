// The leaderboard, and one player's games. The TV, which nobody can scroll, turns its pages by itself.

import { byId, counted, fitText, isTv, make, name, redraw } from "./parts.js";

const TV_LINES = 10;
const TV_PAGE_MS = 8000;
const MEDALS = 3;

let leaders = [];
let tvPage = 0;
let opened = null; // the name whose games are in sight
let asking;

function line(standing) {
  const facts = [standing.wins ? counted(standing.wins, "win") : counted(standing.games, "game"), `average ${Math.round(standing.mean)}`];
  if (standing.yardzees) facts.push(counted(standing.yardzees, "Yardzee"));
  const whole = make(
    isTv ? "div" : "button",
    "leader",
    make("span", standing.rank <= MEDALS ? `place medal place-${standing.rank}` : "place", standing.rank),
    make("span", "about", make("span", isTv ? "fit" : "", name(standing)), make("small", "", facts.join(" · "))),
    make("b", "", standing.best),
  );
  if (!isTv) whole.addEventListener("click", () => openHistory(standing.name));
  return make("li", "", whole);
}

function drawLeaders() {
  const first = isTv ? (tvPage % Math.max(1, Math.ceil(leaders.length / TV_LINES))) * TV_LINES : 0;
  const shown = isTv ? leaders.slice(first, first + TV_LINES) : leaders;
  const range = shown.length < leaders.length ? `${first + 1}–${first + shown.length} of ` : "";
  byId("showing").textContent = leaders.length ? `Best games · ${range}${counted(leaders.length, "name")}` : "";
  const empty = make("li", "nothing", "The first finished game goes here.");
  if (redraw(byId("leaders"), shown, () => (shown.length ? shown.map(line) : [empty]))) fitText();
}

export function showLeaders(leaderboard) {
  leaders = leaderboard;
  const [best] = leaders;
  redraw(byId("record"), best ?? null, () => (best ? ["Best game ", make("b", "", best.best), " ", name(best)] : []));
  drawLeaders();
  refreshHistory();
}

function game(result) {
  const place = result.place === 1 ? "Won" : `Place ${result.place}`;
  const about = make("span", "about", `Game ${result.game}`, make("small", "", `${place} · See the card`));
  return Object.assign(make("a", "leader", about, make("b", "", result.total)), { href: `/cards/${result.game}.png` });
}

function failure() {
  const again = make("button", "", "Try again");
  again.addEventListener("click", refreshHistory);
  return [make("p", "nothing failed", "The kiosk did not give these games."), again];
}

export async function refreshHistory() {
  if (!byId("history").open) return;
  asking?.abort();
  const ask = (asking = new AbortController());
  const patience = setTimeout(() => ask.abort(), 8000);
  const results = await fetch(`/api/history?name=${encodeURIComponent(opened)}`, { signal: ask.signal })
    .then((answer) => (answer.ok ? answer.json() : null))
    .catch(() => null);
  clearTimeout(patience);
  if (ask !== asking) return;
  const none = make("p", "nothing", "No finished games at this event.");
  redraw(byId("games"), results, () => (!results ? failure() : results.length ? results.map(game) : [none]));
}

function openHistory(whose) {
  opened = whose;
  byId("whose").replaceChildren(name({ name: whose }), "'s games");
  redraw(byId("games"), "waiting", () => [make("p", "nothing", "Fetching…")]);
  byId("history").showModal();
  refreshHistory();
}

if (isTv) {
  setInterval(() => {
    tvPage = byId("turn").hidden ? tvPage + 1 : 0;
    drawLeaders();
  }, TV_PAGE_MS);
}
