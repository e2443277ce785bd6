// The tournament: who is up next and when, who is waiting, who goes through, and who has won.

import { howToJoin } from "./invitation.js";
import { TV_PAGE_MS, byId, fitText, icon, isTv, listed, make, name, redraw, squeezed } from "./parts.js";
import { _, byName, ngettext } from "./words.js";

// The most lines of names. Any more names are counted there, and listed below.
const IN_HEADER = 2;
const IN_CALL = 4;

const known = { tournament: null, guests: { listed: [], yet_to_play: [] } };
let tvPage = { first: 0, next: 0 }; // of all the lists' lines

// Translators: such as "Heat 2 in about 10 min".
export const gameAndTime = (call) => _("{game} {when}", { game: call.title, when: call.when });
const membersOf = (team) => known.guests.listed.filter((guest) => guest.team === team && !guest.away).map((guest) => guest.name);
const theBest = () => _("The best {count}", { count: known.tournament.finalists });

function withMembers(entrant) {
  const members = membersOf(entrant);
  return make("span", "", name({ name: entrant }), members.length > 0 && make("span", "members", " (", listed(members), ")"));
}

function waiting(entrant) {
  const members = membersOf(entrant);
  return make("li", "chip", name({ name: entrant }), members.length > 0 && make("small", "members", listed(members)));
}

function upcoming() {
  const { champion, coming, is_open, is_paused } = known.tournament;
  if (champion) return [make("p", "lead", icon("crown"), _("Champion")), make("h2", "fit", name({ name: champion }))];
  if (!coming.length) return [];
  const [call] = coming;
  const lead = is_paused ? make("p", "paused", icon("pause"), _("Paused")) : make("p", "lead", icon("flag-checkered"), _("Up next"));
  return [
    lead,
    make("h2", "fit", gameAndTime(call)),
    call.players.length ? squeezed("p", call.players, withMembers, isTv ? IN_CALL : Infinity) : make("p", "who", theBest()),
    call.why && make("p", "why", call.why),
    is_open && !isTv && make("p", "why", howToJoin(known.tournament)),
  ];
}

function score(rank, card, isGold, note) {
  const about = make("div", "about", make("span", isTv ? "fit" : "", name(card)), note && make("small", "", note));
  return make("li", "score", make("span", isGold ? "place first" : "place", rank), about, make("b", "", card.total));
}

const placed = (card) => score(card.place, card, card.is_gold, null);

function inTable(card) {
  const { has_mixed_lengths, is_settled } = known.tournament;
  const length = has_mixed_lengths && ngettext("in {count} turn", "in {count} turns", card.turns);
  const fate = card.is_level ? _("Level for a place") : card.goes_on && (is_settled ? _("Through to the final") : _("Through so far"));
  return score(card.rank, card, card.goes_on && !card.is_level, [length, fate].filter(Boolean).join(" · ") || null);
}

const inOrder = (names) => names.map((each) => ({ name: each })).sort(byName).map((each) => each.name);

// Each list is a title, its lines, and the way to draw one.
function lists() {
  const { coming, deciders, table, is_open, yet_to_try } = known.tournament;
  const isCalledInFull = !byId("upcoming").querySelector(".rest");
  const toCome = coming.slice(isCalledInFull ? 1 : 0);
  const finalists = () => make("li", "chip", theBest());
  const all = [
    ...deciders.map(({ title, scores }) => [title, scores, placed]),
    ...toCome.map((call) => (call.players.length ? [gameAndTime(call), call.players, waiting] : [gameAndTime(call), [null], finalists])),
    [is_open ? _("Best so far") : _("Best of the heats"), table, inTable],
    [_("Still to play"), inOrder(yet_to_try), waiting],
  ];
  return all.filter(([, lines]) => lines.length);
}

// As many lines as fit, from `first` on. Gives the number of the line that the next page starts with.
function drawTvPage(first) {
  const lines = lists().flatMap(([title, own, draw]) => own.map((line) => ({ title, own, draw: () => draw(line) })));
  const room = byId("lists");
  const start = first < lines.length ? first : 0;
  let list = null;
  room.replaceChildren();
  for (let n = start; n < lines.length; n++) {
    const { title, own, draw } = lines[n];
    const isNew = n === start || own !== lines[n - 1].own;
    if (isNew) room.append(make("div", "", make("h3", "", title), (list = make("ol", ""))));
    list.append(draw());
    fitText(list.lastChild);
    if (room.scrollHeight <= room.clientHeight || n === start) continue;
    (isNew ? room : list).lastChild.remove();
    return n;
  }
  return 0;
}

function drawWholeLists() {
  const open = [...document.querySelectorAll("#lists [open] summary")].map((summary) => summary.textContent);
  const heat = ({ title, scores }) => {
    const details = make("details", "", make("summary", "", title), make("ol", "", ...scores.map(placed)));
    return Object.assign(details, { open: open.includes(title) });
  };
  byId("lists").replaceChildren(
    ...lists().flatMap(([title, lines, draw]) => [make("h3", "", title), make("ol", "", ...lines.map(draw))]),
    ...known.tournament.heats.map(heat),
  );
}

// The TV's lists depend on the room that all else has left them.
export function fitLists() {
  if (isTv && known.tournament?.is_on && byId("lists").offsetParent) tvPage.next = drawTvPage(tvPage.first);
}

export function showTournament(news) {
  Object.assign(known, news);
  const { tournament, guests } = known;
  const isOn = Boolean(tournament?.is_on);
  const call = isOn ? tournament.coming[0] : undefined;
  document.body.classList.toggle("contest", isOn);
  byId("tournament").hidden = !isOn || !(call || tournament.champion || tournament.table.length);
  byId("crowned").hidden = !tournament?.champion || isOn;
  byId("crowned").replaceChildren(tournament?.champion ? _("Champion: {name}", { name: name({ name: tournament.champion }) }) : "");
  byId("invitation").textContent = call?.players.length ? _("Up next: {game}", { game: call.title }) : _("Who's playing?");
  byId("how").textContent = howToJoin(tournament);
  byId("call").hidden = !call;
  const called = (names) => make("span", "", make("b", "", gameAndTime(call)), " · ", names);
  const inHeader = () => (call.players.length ? squeezed("div", call.players, (each) => name({ name: each }), IN_HEADER, called) : called(theBest()));
  redraw(byId("call"), [call, tournament?.finalists], () => (call ? [inHeader()] : []));
  byId("upcoming").classList.toggle("crowned", Boolean(tournament?.champion));
  redraw(byId("upcoming"), [tournament, guests.listed], () => (isOn ? upcoming() : []));
  if ("tournament" in news) tvPage = { first: 0, next: 0 };
  if (!isOn) byId("lists").replaceChildren();
  else if (!isTv) drawWholeLists();
}

// For the TV's leaderboard, which has the tournament's place when there is none.
export const yetToPlay = () => inOrder(known.guests.yet_to_play).map((entrant) => ({ name: entrant, members: membersOf(entrant) }));

if (isTv) {
  setInterval(() => {
    tvPage.first = byId("turn").hidden ? tvPage.next : 0;
    fitLists();
  }, TV_PAGE_MS);
}
