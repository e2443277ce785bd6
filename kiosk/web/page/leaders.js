// The leaderboards, one for each length of game, and one player's games.

import { TV_PAGE_MS, button, byId, counted, fitText, isTv, make, name, ordinal, redraw } from "./parts.js";

const TV_LINES = 10;
const MEDALS = 3;
const NO_BOARD = { title: "Leaderboard", lines: [] };
// Nothing is best or average for someone who has played only in games that were cut short.
const ORDERS = {
  best: { label: "Best", words: "Best games", figure: (standing) => standing.best || "–" },
  wins: { label: "Wins", words: "Most wins", figure: (standing) => standing.wins },
  average: { label: "Average", words: "Best averages", figure: (standing) => Math.round(standing.mean) || "–" },
};

let boards = [];
let picked = { turns: null, order: "best" };
let turnsInPlay = null;
let tvPage = 0;
let opened = null; // the name whose games are in sight
let asking;

function line(standing) {
  const { order } = picked;
  const rank = standing.ranks[order];
  const facts = [
    counted(standing.games, "game"),
    order !== "wins" && standing.wins && counted(standing.wins, "win"),
    order !== "best" && standing.best && `best ${standing.best}`,
    order !== "average" && standing.mean && `average ${Math.round(standing.mean)}`,
    !isTv && standing.yardzees && counted(standing.yardzees, "Yardzee"),
  ];
  const parts = [
    make("span", rank <= MEDALS ? `place medal place-${rank}` : "place", rank),
    make("span", "about", make("span", isTv ? "fit" : "", name(standing)), make("small", "", facts.filter(Boolean).join(" · "))),
    make("b", "", ORDERS[order].figure(standing)),
  ];
  return make("li", "", isTv ? make("div", "leader", ...parts) : button(parts, () => openHistory(standing.name), "leader"));
}

// A row of buttons for one part of `picked`. Each choice is its value and its label.
function showChoices(id, part, choices, chosen) {
  const choice = ([value, label]) => {
    const element = button(label, () => {
      picked = { ...picked, [part]: value };
      drawLeaders();
    });
    element.setAttribute("aria-pressed", value === chosen);
    return element;
  };
  redraw(byId(id), [choices, chosen], () => (isTv || choices.length < 2 ? [] : choices.map(choice)));
}

function pageInSight() {
  if (!isTv) return { board: boards.find((board) => board.turns === picked.turns) ?? boards[0] ?? NO_BOARD, first: 0 };
  const pages = boards.flatMap((board) => board.lines.map((_, first) => ({ board, first })));
  const whole = pages.filter(({ first }) => first % TV_LINES === 0);
  return whole[tvPage % whole.length] ?? { board: NO_BOARD, first: 0 };
}

function drawLeaders() {
  const { board, first } = pageInSight();
  const { order } = picked;
  const all = [...board.lines].sort((a, b) => a.ranks[order] - b.ranks[order]);
  const shown = isTv ? all.slice(first, first + TV_LINES) : all;
  const range = shown.length < all.length ? `${first + 1}–${first + shown.length} of ` : "";
  byId("board").textContent = board.title;
  byId("showing").textContent = all.length ? `${ORDERS[order].words} · ${range}${counted(all.length, "name")}` : "";
  const lengths = boards.map(({ turns }) => turns).sort((a, b) => b - a);
  showChoices("lengths", "turns", lengths.map((turns) => [turns, counted(turns, "turn")]), board.turns);
  showChoices("orders", "order", all.length > 1 ? Object.keys(ORDERS).map((key) => [key, ORDERS[key].label]) : [], order);
  const empty = make("li", "nothing", "The first finished game goes here.");
  if (redraw(byId("leaders"), [shown, order], () => (shown.length ? shown.map(line) : [empty]))) fitText();
}

// The total to beat, in a game of the length that is being played.
export function showRecord({ turns }) {
  turnsInPlay = turns;
  const best = boards.find((board) => board.turns === turns)?.lines[0];
  redraw(byId("record"), best ?? null, () => (best?.best ? ["Best game ", make("b", "", best.best), " ", name(best)] : []));
}

export function showLeaders(leaderboards) {
  boards = leaderboards;
  showRecord({ turns: turnsInPlay });
  drawLeaders();
  refreshHistory();
}

function game(result) {
  const place = result.alone ? "Solo" : result.place === 1 ? "Won" : ordinal(result.place);
  const facts = make("small", "", `${place} · ${counted(result.turns, "turn")} · See the card`);
  const about = make("span", "about", `Game ${result.game}`, facts);
  return Object.assign(make("a", "leader", about, make("b", "", result.total)), { href: `/cards/${result.game}.png` });
}

function failure() {
  return [make("p", "nothing failed", "The kiosk did not give these games."), button("Try again", refreshHistory)];
}

export async function refreshHistory() {
  if (!byId("history").open) return;
  asking?.abort();
  const ask = (asking = new AbortController());
  const timeout = setTimeout(() => ask.abort(), 8000);
  const results = await fetch(`/api/history?name=${encodeURIComponent(opened)}`, { signal: ask.signal })
    .then((answer) => (answer.ok ? answer.json() : null))
    .catch(() => null);
  clearTimeout(timeout);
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
    tvPage = byId("best").offsetParent ? tvPage + 1 : 0;
    drawLeaders();
  }, TV_PAGE_MS);
}
