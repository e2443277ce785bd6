// The host's phone: planning a tournament, running it, and the game at the basket.
import { about, act, grave, row, select, send } from "./host_parts.js";
import { byId, counted, make, redraw } from "./parts.js";
import { post } from "./post.js";

const LENGTHS = [1, 3, 6, 13].map((turns) => [turns, counted(turns, "turn")]);
const MAX_PLAYERS = 12;
let here = null; // how many were here when the plan was suggested

const upTo = (least, most) => Array.from({ length: Math.max(0, most - least + 1) }, (_, n) => [least + n, least + n]);

async function suggest(own_plan = null) {
  const asked = { minutes: Math.round(byId("minutes").value), is_drop_in: byId("drop-in").checked, own_plan };
  const { plan, words, fits, refusal } = await post("/api/host/SuggestPlan", asked);
  if (refusal) return byId("plan").replaceChildren(make("p", "warning", refusal));
  const choice = (label, field, choices) =>
    row(make("span", "about", label), select(label, choices, plan[field], (value) => suggest({ ...plan, [field]: value })));
  const begin = Object.assign(act("Begin", "BeginTournament", { plan }, ""), { disabled: !fits, type: "button" });
  byId("plan").replaceChildren(
    ...(plan.heats ? [choice("Heats, drawn by lot", "heats", upTo(1, Math.max(plan.heats, Math.floor(here / 2))))] : []),
    choice(plan.heats ? "In a heat" : "In a go", "heat_turns", LENGTHS),
    choice("Finalists", "finalists", upTo(2, MAX_PLAYERS)),
    choice("In the final", "final_turns", LENGTHS),
    row(make("span", "about", words), begin),
  );
}

function fixture(game, place, { coming }) {
  const heats = coming.filter(({ key }) => key).map(({ key, title }) => [key, title]);
  const move = (guest) => select(`Heat of ${guest.name}`, heats, game.key, (heat) => send("MoveToHeat", { guest: guest.id, heat }));
  const player = (guest) => row(about(guest), game.key > 0 && move(guest), act("Gone", "GoHome", { guest: guest.id }, "danger"));
  const sooner = place > 0 && game.key > 0 && act("Play it next", "PlayHeatNext", { heat: game.key });
  return make("section", "card", make("div", "heading", make("h3", "", `${game.title}, ${game.when}`), sooner), ...game.players.map(player));
}

function controls(tournament, isFree) {
  const { champion, coming, ends_in, is_open, is_paused, late_by } = tournament;
  const isReady = isFree && !is_paused && coming[0]?.players.length > 0;
  const title = champion ? ["Champion: ", about({ name: champion })] : [is_paused ? "Paused" : `It ends in about ${ends_in}`];
  return make(
    "section",
    "card",
    make("h3", "", ...title),
    row(
      isReady && act(`Start ${coming[0].title.toLowerCase()}`, "StartNext", {}, ""),
      !champion && act(is_paused ? "Go on" : "Pause", "PauseTournament", { is_paused: !is_paused }),
      late_by && grave("Shorten it", `It is about ${late_by} late. Make the games to come shorter?`, "Shorten"),
      is_open && grave("Final now", "Take no more goes, and call the final?", "CloseDropIn"),
      grave("End it", "End the tournament? Its games stay in the results.", "EndTournament"),
    ),
  );
}

function table(lines) {
  const line = (card) => row(make("span", card.goes_on ? "place first" : "place", card.rank), about(card), make("b", "", card.total));
  return lines.length > 0 && make("section", "card", make("h3", "", "Results so far"), ...lines.map(line));
}

function playing(game) {
  const player = (who) => row(about(who), game.players.length > 1 && grave("Leaves", `${who.name} leaves this game?`, "Drop", { player: who.id }));
  return [
    make("h3", "", `${game.title} is being played: ${game.round.toLowerCase()}`),
    ...game.players.map(player),
    row(
      game.can_undo && act("Undo its last step", "Undo"),
      grave("Last round", "Make this round the last?", "LastRound"),
      act("Put it by", "PutBy"),
      grave("End the game", "End it, with no result?", "Abandon"),
    ),
  ];
}

function unfinished({ number, title }) {
  return row(about({ name: title }), act("Take it up", "TakeUp", { game: number }), grave("End it", "End it, with no result?", "RemoveGame", { game: number }));
}

export function showTournament(view) {
  const { tournament, put_by } = view;
  const hereNow = tournament ? null : view.entrants;
  byId("planning").hidden = Boolean(tournament);
  const hasChanged = hereNow !== here;
  here = hereNow;
  if (hasChanged && !tournament) suggest();
  redraw(byId("playing"), view.playing, () => (view.playing ? playing(view.playing) : []));
  redraw(byId("unfinished"), put_by, () => (put_by.length ? [make("h3", "", "Left unfinished"), ...put_by.map(unfinished)] : []));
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
