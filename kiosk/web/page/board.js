"use strict";

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const SILENCE_MS = 12000; // the kiosk sends something every five seconds

const byId = (id) => document.getElementById(id);

// Everything on the page is built here, from text nodes, so a name is never markup.
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.map((child) => (child instanceof Node ? child : String(child ?? ""))));
  return element;
}

function row(className, label, cells, tag = "td") {
  return make("tr", className, make("th", "", label), ...cells.map((cell) => make(tag, "", cell)));
}

function die(value, held) {
  const spots = Array.from({ length: 9 }, (_, spot) => make("i", PIPS[value]?.includes(spot) ? "pip" : ""));
  const face = make("div", value ? "face" : "face blank", ...spots);
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", value ? String(value) : "not thrown");
  return make("div", held ? "die held" : "die", face, make("b", "", held ? "Held" : ""));
}

function showTurn({ game, seats, turn }) {
  let headline = "No game just now";
  let subline = "Start one at the kiosk.";
  if (turn) {
    headline = `${seats.find((seat) => seat.up).name}'s turn`;
    subline = `Round ${turn.round} of 13 · ${turn.roll ? `Roll ${turn.roll} of 3` : "About to throw"}`;
    if (turn.roll && !turn.settled) subline += " · Being checked";
  } else if (game.finished) {
    const winners = seats.filter((_, seat) => game.players[seat].place === 1).map((seat) => seat.name);
    headline = `${winners.join(" and ")} ${winners.length > 1 ? "win" : "wins"}!`;
    subline = `${game.players.find((player) => player.place === 1).total} points`;
  }
  byId("headline").textContent = headline;
  byId("subline").textContent = subline;
  byId("dice").replaceChildren(...(turn ? [0, 1, 2, 3, 4].map((n) => die(turn.dice[n], turn.held.includes(n))) : []));
  Object.assign(byId("save"), { hidden: !game.finished, href: `/cards/${game.game}.png`, download: "yardzee.png" });
}

function showStandings({ game, seats }) {
  const players = seats.map((seat, n) => ({ ...game.players[n], ...seat })).filter((player) => !player.dropped);
  players.sort((a, b) => b.total - a.total);
  const lines = players.map((player) =>
    make(
      "div",
      player.up ? "standing up" : "standing",
      make("span", "place", 1 + players.filter((other) => other.total > player.total).length),
      make("span", "name", player.name),
      make("span", "chance", player.chance ? `${player.chance} to win` : ""),
      make("span", "total", player.total),
    ),
  );
  byId("standings").replaceChildren(...lines);
  document.body.classList.toggle("crowd", players.length > 5);
  document.body.classList.toggle("idle", !players.length);
}

function showCards({ game, seats, boxes, bonus_from }) {
  const each = (cell) => game.players.map(cell);
  const boxRows = boxes.map(([box, label]) => row("", label, each((player) => player.card[box])));
  byId("sheet").replaceChildren(
    row("head", "", seats.map((seat) => seat.name), "th"),
    ...boxRows.slice(0, 6),
    row("sum", `Bonus from ${bonus_from}`, each((player, n) => player.upper_bonus || `${seats[n].upper}/${bonus_from}`)),
    ...boxRows.slice(6),
    row("sum", "Yardzee bonus", each((player) => "✓".repeat(player.yardzee_bonus / 100))),
    row("sum grand", "Total", each((player) => player.total)),
  );
}

async function showHistory(name) {
  const answer = await fetch(`/api/history?name=${encodeURIComponent(name)}`).catch(() => null);
  const lines = (answer?.ok ? await answer.json() : []).map((result) => {
    const link = make("a", "", `Game ${result.game}: ${result.total} points, place ${result.place}`);
    link.href = `/cards/${result.game}.png`;
    return link;
  });
  byId("history").replaceChildren(make("h3", "", `${name}'s games`), ...lines);
}

function showLeaders({ leaderboard }) {
  const lines = leaderboard.map((standing) => {
    const name = make("button", "", standing.name);
    name.addEventListener("click", () => showHistory(standing.name));
    return row("", name, [standing.best, standing.wins, Math.round(standing.mean), standing.yardzees]);
  });
  const head = lines.length ? row("head", "", ["Best", "Wins", "Mean", "Yardzees"], "th") : row("", "No finished games yet", []);
  byId("leaders").replaceChildren(head, ...lines);
}

let stream;
let timer;

function showLink(live) {
  byId("link").textContent = live ? "Live" : "Reconnecting…";
  document.body.classList.toggle("offline", !live);
}

// A kiosk that loses power closes nothing, so silence must count as a lost connection.
function reconnectIn(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(connect, milliseconds);
}

function connect() {
  stream?.close();
  showLink(false);
  reconnectIn(SILENCE_MS);
  stream = new EventSource("/events");
  stream.addEventListener("ping", () => reconnectIn(SILENCE_MS));
  stream.addEventListener("error", () => {
    stream.close();
    showLink(false);
    reconnectIn(1000);
  });
  stream.addEventListener("message", (message) => {
    const board = JSON.parse(message.data);
    reconnectIn(SILENCE_MS);
    showLink(true);
    document.title = byId("event").textContent = board.event;
    for (const show of [showTurn, showStandings, showCards, showLeaders]) show(board);
  });
}

const wide = matchMedia("(min-width: 1200px) and (min-aspect-ratio: 3/2)");
const chooseLayout = () => document.body.classList.toggle("tv", location.pathname === "/tv" || wide.matches);
wide.addEventListener("change", chooseLayout);
chooseLayout();
connect();
