// The tournament: who is up next and when, who goes on, and who has won.

import { TV_PAGE_MS, byId, counted, fitText, isTv, listed, make, name, redraw } from "./parts.js";

const TV_LINES = 6;
// The most lines of names on the TV. Any more names are counted.
const IN_HEADER = 2;
const IN_CALL = 5;
const IN_LIST = 1;

let tournament = null;
let tvPage = 0;
const squeezes = new WeakMap(); // for each list of names, the way to fit it

// The names in a game to come, after `lead`.
function who(tag, call, lines, ...lead) {
  const element = make(tag, "who");
  const { players } = call;
  const fill = (most) => element.replaceChildren(...lead, ...(most ? listed(players, most) : [`The best ${tournament.finalists}`]));
  squeezes.set(element, () => {
    const room = (lines + 0.5) * parseFloat(getComputedStyle(element).lineHeight);
    let most = players.length;
    do fill(most);
    while (element.offsetHeight > room && --most > 0);
  });
  fill(players.length);
  return element;
}

export function fitCall() {
  if (isTv) document.querySelectorAll(".who").forEach((element) => squeezes.get(element)());
}

function upcoming() {
  const { champion, coming, is_open } = tournament;
  if (champion) return [make("p", "", "Champion"), make("h2", "fit", name({ name: champion }))];
  if (!coming.length) return [];
  const [call] = coming;
  const lead = make("p", "", tournament.is_paused ? "Paused" : is_open ? "Play when the basket is free" : "Up next");
  return [lead, make("h2", "fit", `${call.title} ${call.when}`), who("p", call, IN_CALL)];
}

const toCome = (call) => make("li", "", make("div", "about", make("b", "", call.title), ` ${call.when}`, who("small", call, IN_LIST)));

function score(rank, card, isLit, note) {
  const about = make("div", "about", make("span", isTv ? "fit" : "", name(card)), note && make("small", "", note));
  return make("li", "", make("span", isLit ? "place first" : "place", rank), about, make("b", "", card.total));
}

const placed = (card) => score(card.place, card, card.place === 1, null);

function inTable(card) {
  const { coming, final, has_mixed_lengths } = tournament;
  const isSettled = final || !coming.length || coming[0].title === "Final" && coming[0].players.length;
  const notes = [has_mixed_lengths && `in ${counted(card.turns, "turn")}`, card.goes_on && !isSettled && "Goes on, so far"];
  return score(card.rank, card, card.goes_on, notes.filter(Boolean).join(" · ") || null);
}

// Each list is a title, its lines, and the way to draw one.
function lists() {
  const { coming, final, table, is_open } = tournament;
  const all = [
    ["Final", final?.scores ?? [], placed],
    ["Later", coming.slice(1), toCome],
    [is_open ? "Best so far" : "Heat results", table, inTable],
  ];
  return all.filter(([, lines]) => lines.length);
}

function tvPages() {
  return lists().flatMap(([title, lines, draw]) =>
    Array.from({ length: Math.ceil(lines.length / TV_LINES) }, (_, page) => {
      return [title, lines.slice(page * TV_LINES, (page + 1) * TV_LINES), draw];
    }),
  );
}

function drawLists() {
  const pages = isTv ? tvPages() : [];
  const shown = isTv ? [pages[tvPage % pages.length]].filter(Boolean) : lists();
  const open = [...document.querySelectorAll("#lists [open] summary")].map((summary) => summary.textContent);
  const heat = ({ title, scores }) => {
    const details = make("details", "", make("summary", "", title), make("ol", "", ...scores.map(placed)));
    return Object.assign(details, { open: open.includes(title) });
  };
  byId("lists").replaceChildren(
    ...shown.flatMap(([title, lines, draw]) => [make("h3", "", title), make("ol", "", ...lines.map(draw))]),
    ...(isTv ? [] : tournament.heats.map(heat)),
  );
}

export function showTournament(news) {
  tournament = news;
  const isOn = Boolean(news?.is_on);
  const call = isOn ? news.coming[0] : undefined;
  document.body.classList.toggle("contest", isOn);
  byId("tournament").hidden = !isOn || !(call || news.champion || news.table.length);
  byId("crowned").hidden = !news || isOn;
  byId("crowned").replaceChildren(...(news?.champion ? ["Champion: ", name({ name: news.champion })] : []));
  byId("invitation").textContent = call?.players.length ? `${call.title} is next` : "Who's playing?";
  byId("how").textContent = call?.players.length ? "Players, come to the kiosk." : "Start a game at the kiosk.";
  byId("call").hidden = !call;
  byId("call").replaceChildren(...(call ? [who("div", call, IN_HEADER, make("b", "", `${call.title} ${call.when}: `))] : []));
  redraw(byId("upcoming"), [call, news?.champion, news?.is_open, news?.is_paused, news?.finalists], () => (isOn ? upcoming() : []));
  if (isOn) drawLists();
  else byId("lists").replaceChildren();
}

if (isTv) {
  setInterval(() => {
    if (!tournament?.is_on) return;
    tvPage = byId("turn").hidden ? tvPage + 1 : 0;
    drawLists();
    fitCall();
    fitText();
  }, TV_PAGE_MS);
}
