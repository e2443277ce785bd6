// The leaderboards, one for each kind and length of game, and one player's games.

import { TV_PAGE_MS, button, byId, fitText, isTv, listed, make, name, redraw, tally } from "./parts.js";
import { yetToPlay } from "./tournament.js";
import { _, byName, ngettext, pgettext } from "./words.js";

const TV_LINES = 10;
const TV_TEAMS = 5; // each has a line or two of members
const NO_BOARD = { title: _("Leaderboard"), has_bests: true, lines: [] };
// `best` and `mean` are null for someone who has played only in games that were cut short, or that set no best.
const ORDERS = {
  best: { label: pgettext("sort by", "Best"), words: _("Best games"), figure: ({ best }) => best },
  wins: { label: pgettext("sort by", "Wins"), words: _("Most wins"), figure: ({ wins }) => wins || null },
  average: { label: pgettext("sort by", "Average"), words: _("Best averages"), figure: ({ mean }) => mean && Math.round(mean) },
};

let boards = [];
let picked = { key: null, order: "best" };
let inPlay = null; // the format of the game
let tvPage = 0;
let opened = null; // the name whose games are in sight
let asking;

function line(standing, order, hasBests) {
  const { games, wins, best, mean, yardzees } = standing;
  const figure = ORDERS[order].figure(standing);
  const rank = figure === null ? null : standing.ranks[order];
  const facts = [
    best === null && hasBests ? ngettext("{count} game, ended early", "{count} games, ended early", games) : ngettext("{count} game", "{count} games", games),
    order !== "wins" && wins && ngettext("{count} win", "{count} wins", wins),
    order !== "best" && best !== null && _("best {points}", { points: best }),
    order !== "average" && mean !== null && games > 1 && _("average {points}", { points: Math.round(mean) }),
    !isTv && yardzees && ngettext("{count} Yardzee", "{count} Yardzees", yardzees),
  ];
  const parts = [
    make("span", standing.medals.includes(order) ? `place medal place-${rank}` : "place", rank),
    make("span", "about", make("span", isTv ? "fit" : "", name(standing)), make("small", "", facts.filter(Boolean).join(" · "))),
    make("b", "", figure),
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

const startsOfPages = (lines, length) => lines.map((_line, first) => first).filter((first) => first % length === 0);

// After its leaderboards, the TV names those who have yet to play.
function pageInSight() {
  if (!isTv) return { board: boards.find((board) => board.key === picked.key) ?? boards[0] ?? NO_BOARD, first: 0 };
  const guests = yetToPlay();
  const length = guests.some(({ members }) => members.length) ? TV_TEAMS : TV_LINES;
  const pages = [
    ...boards.flatMap((board) => startsOfPages(board.lines, TV_LINES).map((first) => ({ board, first }))),
    ...startsOfPages(guests, length).map((first) => ({ waiting: guests.slice(first, first + length) })),
  ];
  return pages[tvPage % pages.length] ?? { board: NO_BOARD, first: 0 };
}

function drawWaiting(entrants) {
  const about = (entrant) => make("span", "about", make("span", "fit", name(entrant)), make("small", "members", listed(entrant.members)));
  byId("board").textContent = _("Still to play");
  byId("showing").textContent = "";
  const lines = () => entrants.map((entrant) => make("li", "", make("div", "leader waiting", about(entrant))));
  if (redraw(byId("leaders"), entrants, lines)) fitText();
}

export function drawLeaders() {
  const { board, first, waiting } = pageInSight();
  if (waiting) return drawWaiting(waiting);
  const order = board.has_bests ? picked.order : "wins";
  const all = [...board.lines].sort((a, b) => a.ranks[order] - b.ranks[order] || byName(a, b));
  const shown = isTv ? all.slice(first, first + TV_LINES) : all;
  const range = { first: first + 1, last: first + shown.length, count: all.length };
  const count = shown.length < all.length ? _("{first}–{last} of {count} names", range) : ngettext("{count} name", "{count} names", all.length);
  byId("board").textContent = board.title;
  byId("showing").textContent = all.length ? `${ORDERS[order].words} · ${count}` : "";
  const games = [...boards].sort((a, b) => a.place - b.place).map(({ key, label }) => [key, label]);
  showChoices("lengths", "key", games, board.key);
  showChoices("orders", "order", all.length > 1 && board.has_bests ? Object.keys(ORDERS).map((key) => [key, ORDERS[key].label]) : [], order);
  const empty = make("li", "nothing", _("Play a game, and be the first name here!"));
  if (redraw(byId("leaders"), [board.key, shown, order], () => (shown.length ? shown.map((each) => line(each, order, board.has_bests)) : [empty]))) fitText();
}

// The total to beat in the kind of game that is being played, or else what that game is.
export function showRecord({ format }) {
  inPlay = format;
  const first = boards.find((board) => board.key === format?.board)?.lines[0];
  const details = first && first.best !== null && { points: make("b", "", first.best), name: name(first) };
  const pitch = format?.pitch ? [make("strong", "", format.title), " ", format.pitch] : [];
  redraw(byId("record"), [first, format], () => (details ? [_("To beat: {points}, by {name}", details)] : pitch));
}

export function showLeaders(leaderboards) {
  boards = leaderboards;
  showRecord({ format: inPlay });
  drawLeaders();
  refreshHistory();
}

function game(result) {
  const facts = make("small", "", [result.outcome, result.about, _("See the picture")].join(" · "));
  const about = make("span", "about", result.title, facts);
  const href = `/cards/${result.game}.png?name=${encodeURIComponent(result.name)}`;
  return Object.assign(make("a", "leader", about, tally(result)), { href });
}

function failure() {
  return [make("p", "nothing failed", _("The kiosk did not give these games.")), button(_("Try again"), refreshHistory)];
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
  const none = make("p", "nothing", _("No game has finished yet."));
  redraw(byId("games"), results, () => (!results ? failure() : results.length ? results.map(game) : [none]));
}

function openHistory(whose) {
  opened = whose;
  byId("whose").replaceChildren(_("Games played by {name}", { name: name({ name: whose }) }));
  redraw(byId("games"), "waiting", () => [make("p", "nothing", _("One moment…"))]);
  byId("history").showModal();
  refreshHistory();
}

if (isTv) {
  setInterval(() => {
    tvPage = byId("best").offsetParent ? tvPage + 1 : 0;
    drawLeaders();
  }, TV_PAGE_MS);
}
