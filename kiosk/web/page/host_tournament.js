// The host's phone: planning a tournament, running it, and the game at the basket.
import { about, act, grave, row, select, send } from "./host_parts.js";
import { byId, make, name, redraw } from "./parts.js";
import { post } from "./post.js";
import { _, pgettext, turnsInWords } from "./words.js";

const LENGTHS = [1, 3, 6, 13].map((turns) => [turns, turnsInWords(turns)]);
const MAX_PLAYERS = 12;
let here = null; // how many were here when the plan was suggested
let lastAsked = null;

const upTo = (least, most) => Array.from({ length: Math.max(0, most - least + 1) }, (_nothing, n) => [least + n, least + n]);

async function suggest(own_plan = null) {
  const asked = { minutes: Math.round(byId("minutes").value), is_drop_in: byId("drop-in").checked, own_plan };
  lastAsked = asked;
  byId("plan").querySelector("button")?.setAttribute("disabled", ""); // the plan in sight is out of date
  const { plan, words, fits, refusal } = await post("/api/host/SuggestPlan", asked);
  if (asked !== lastAsked) return;
  if (refusal) return byId("plan").replaceChildren(make("p", "warning", refusal));
  const choice = (label, field, choices) =>
    row(make("span", "about", label), select(label, choices, plan[field], (value) => suggest({ ...plan, [field]: value })));
  const begin = Object.assign(act(_("Start the tournament"), "BeginTournament", { plan }, ""), { disabled: !fits, type: "button" });
  byId("plan").replaceChildren(
    ...(plan.heats ? [choice(_("Heats"), "heats", upTo(1, Math.max(plan.heats, Math.floor(here / 2))))] : []),
    choice(plan.heats ? _("Turns in a heat") : _("Turns in a try"), "heat_turns", LENGTHS),
    choice(_("Players in the final"), "finalists", upTo(2, MAX_PLAYERS)),
    choice(_("Turns in the final"), "final_turns", LENGTHS),
    row(make("span", "about", words), begin),
  );
}

function fixture(game, place, { coming }) {
  const heats = coming.filter(({ key }) => key).map(({ key, title }) => [key, title]);
  const move = (guest) => select(_("Heat of {name}", { name: guest.name }), heats, game.key, (heat) => send("MoveToHeat", { guest: guest.id, heat }));
  const player = (guest) => row(about(guest), game.key > 0 && move(guest), act(pgettext("a guest has gone home", "Gone"), "GoHome", { guest: guest.id }, "danger"));
  const sooner = place > 0 && game.key > 0 && !game.is_called && act(_("Play it next"), "PlayHeatNext", { heat: game.key });
  return make("section", "card", make("div", "heading", make("h3", "", _("{game} {when}", { game: game.title, when: game.when })), sooner), ...game.players.map(player));
}

function controls(tournament, isFree) {
  const { champion, ends_in, is_open, is_paused, late_by, next_here } = tournament;
  const isReady = isFree && !is_paused && next_here !== null;
  const title = champion ? _("Champion: {name}", { name: name({ name: champion }) }) : is_paused ? _("Paused") : _("It ends in about {time}", { time: ends_in });
  return make(
    "section",
    "card",
    make("h3", "", title),
    row(
      isReady && act(_("Start: {game}", { game: next_here }), "StartNext", {}, ""),
      !champion && act(is_paused ? _("Carry on") : _("Pause"), "PauseTournament", { is_paused: !is_paused }),
      late_by && grave(_("Make it shorter"), _("It is about {time} late. Make the games to come shorter?", { time: late_by }), "Shorten"),
      is_open && grave(_("Final now"), _("Stop the tries, and call the final?"), "CloseDropIn"),
      grave(_("End the tournament"), _("End the tournament? Its games stay in the results."), "EndTournament"),
    ),
  );
}

function table(lines) {
  const line = (card) => row(make("span", card.goes_on && !card.is_level ? "place first" : "place", card.rank), about(card, card.is_level && _("Level for a place")), make("b", "", card.total));
  return lines.length > 0 && make("section", "card", make("h3", "", _("Results so far")), ...lines.map(line));
}

function playing(game) {
  const player = (who) => row(about(who), game.players.length > 1 && grave(_("Take out"), _("Take {name} out of this game?", { name: who.name }), "Drop", { player: who.id }));
  return [
    make("h3", "", _("Being played: {game}", { game: game.title }), make("small", "", game.about && ` · ${game.about}`, " · ", game.round)),
    ...game.players.map(player),
    row(
      game.can_undo && act(_("Undo the last step"), "Undo"),
      grave(_("Last round"), _("Make this round the last?"), "LastRound"),
      act(_("Save for later"), "PutBy"),
      grave(_("End the game"), _("End this game with no result?"), "Abandon"),
    ),
  ];
}

function unfinished({ number, title }) {
  return row(about({ name: title }), act(_("Carry on"), "TakeUp", { game: number }), grave(_("End the game"), _("End this game with no result?"), "RemoveGame", { game: number }));
}

export function showTournament(view) {
  const { tournament, put_by } = view;
  const hereNow = tournament ? null : view.entrants;
  byId("planning").hidden = Boolean(tournament);
  const hasChanged = hereNow !== here;
  here = hereNow;
  if (hasChanged && !tournament) suggest();
  redraw(byId("playing"), view.playing, () => (view.playing ? playing(view.playing) : []));
  redraw(byId("unfinished"), put_by, () => (put_by.length ? [make("h3", "", _("Saved for later")), ...put_by.map(unfinished)] : []));
  if (byId("draw").contains(document.activeElement) && document.activeElement.tagName === "SELECT") return; // it is open
  redraw(byId("draw"), [tournament, !view.playing], () =>
    tournament
      ? [controls(tournament, !view.playing), ...tournament.coming.map((game, n) => fixture(game, n, tournament)), table(tournament.table)]
      : [],
  );
}

byId("draw").addEventListener("change", ({ target }) => target.blur());
byId("planning").addEventListener("submit", (event) => event.preventDefault());
for (const id of ["minutes", "drop-in"]) byId(id).addEventListener("input", () => suggest());
