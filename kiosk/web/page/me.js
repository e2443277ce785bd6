// The people whose phone this is: signing up, finding a name on the list, and when each plays.

import { howToJoin } from "./invitation.js";
import { button, byId, isTv, listed, make, name, redraw } from "./parts.js";
import { post } from "./post.js";
import { gameAndTime } from "./tournament.js";
import { _, byName, hasLetters } from "./words.js";

const STORED_AS = "yardzee-guests";
const ON_ITS_WAY_MS = 5000; // for a name that the kiosk has taken to come round on the board

const known = { board: null, guests: null, tournament: null };
let mine = recall(); // each has the key by which the kiosk knows them, and the name that they last had
let attempt = null; // the last name sent, until it is known to have arrived. Sent again, it still waits once.
const justSent = new Set(); // keys

function recall() {
  try {
    return JSON.parse(localStorage.getItem(STORED_AS)).filter((person) => person.key && person.name);
  } catch {
    return [];
  }
}

function remember(people) {
  mine = people;
  try {
    localStorage.setItem(STORED_AS, JSON.stringify(mine));
  } catch {
    // A private window then remembers only until it is reloaded.
  }
  showMe({});
}

// Another tab may have changed the list since this one read it.
const everyone = () => (recall().length ? recall() : mine);
const without = (key) => everyone().filter((person) => person.key !== key);
const guestWith = (key) => known.guests.listed.find((guest) => guest.keys.includes(key));
const isWaiting = (key) => known.guests.waiting.includes(key);
const isOurs = ({ key }) => isWaiting(key) || guestWith(key) || justSent.has(key);

// Each of these gives the news, some more about it, and whether it is time to go to the basket.
function inGame(guest, entrant) {
  const { turn, seats, baskets } = known.board;
  const there = baskets.find(({ game }) => game?.scores.some((score) => score.name === entrant));
  if (!turn || !seats.some((seat) => seat.name === entrant)) return there && [_("You're playing now"), there.name, true];
  const isTheirs = (player) => player?.name === entrant && (player.thrower ?? guest.name) === guest.name;
  const news = isTheirs(turn.player) ? _("Your turn!") : isTheirs(turn.next) ? _("You roll next") : _("You're playing now");
  return [news, null, true];
}

function inTournament(entrant) {
  if (!known.tournament) return null;
  const { champion, coming, deciders, is_on, is_open, table } = known.tournament;
  if (champion === entrant) return [_("You're the champion!"), null, true];
  if (!is_on) return null;
  const call = coming.find(({ players }) => players.includes(entrant));
  if (call) {
    const others = call.players.filter((other) => other !== entrant);
    return [gameAndTime(call), others.length > 0 && _("With {names}", { names: listed(others) }), call === coming[0] || known.board.baskets.some(({ called }) => called.includes(entrant))];
  }
  const isIn = (card) => card.name === entrant;
  const final = deciders.find(({ stage }) => stage === "final");
  const [card, last] = [final?.scores.find(isIn) ?? table.find(isIn), coming[coming.length - 1]];
  const scored = card && _("You scored {points}", { points: card.total });
  const isUndecided = last?.stage === "final" && !last.players.length;
  if (card?.goes_on && isUndecided) return [scored, _("You're through so far. The final is {when}.", { when: last.when })];
  if (is_open) return [scored ?? _("Play when the dice are free"), howToJoin(known.tournament)];
  return card ? [scored, _("Thanks for playing!")] : [_("Not in the tournament"), _("Ask the host, or join a game at the kiosk.")];
}

function newsOf({ key }) {
  const guest = guestWith(key);
  if (guest) {
    const entrant = guest.team ?? guest.name;
    const away = guest.away ? [_("Not checked in"), _("Are you here? Tell the host.")] : null;
    return inGame(guest, entrant) ?? away ?? inTournament(entrant) ?? [_("You're on the list"), _("Join a game at the kiosk.")];
  }
  if (known.guests.turned_away.includes(key)) return [_("Not added"), _("That name was not let in. Ask at the kiosk.")];
  if (isWaiting(key) || justSent.has(key)) return [_("Waiting to be let in"), _("It takes a tap at the kiosk.")];
  return [_("Not on the list"), _("This may be a new event.")];
}

function line(person) {
  const guest = guestWith(person.key);
  const [news, more, isSoon] = newsOf(person);
  const own = name(guest ?? person);
  const whose = make("p", "", guest?.team ? _("{name} in {team}", { name: own, team: name({ name: guest.team }) }) : own);
  const about = make("div", "about", whose, make("p", "news", news), make("small", "members", more));
  return make("li", isSoon ? "soon" : "", about, button(_("Hide"), () => remember(without(person.key)), "quiet"));
}

function showFound() {
  const found = known.guests.listed.filter((guest) => hasLetters(guest.name, byId("sought").value)).sort(byName);
  const pick = (guest) => () => {
    byId("finding").close();
    remember([...everyone().filter(({ key }) => !guest.keys.includes(key)), { key: guest.keys[0], name: guest.name }]);
  };
  const choice = (guest) => make("li", "", button(make("span", "about", name(guest)), pick(guest), "leader"));
  redraw(byId("found"), found, () => (found.length ? found.map(choice) : [make("li", "nothing", _("Nobody has that name."))]));
}

function arrived() {
  const { key, name } = attempt;
  attempt = null;
  byId("signing").close();
  byId("typed").value = byId("refusal").textContent = "";
  remember([...without(key), { key, name }]);
}

async function send(event) {
  event.preventDefault();
  const typed = byId("typed").value.trim();
  if (everyone().some((person) => person.name.toLowerCase() === typed.toLowerCase() && isOurs(person))) {
    byId("refusal").textContent = _("That name is signed up already. For someone else, add a last name.");
    return;
  }
  const secret = () => crypto.getRandomValues(new Uint32Array(4)).reduce((all, part) => all + part.toString(16).padStart(8, "0"), "");
  if (attempt?.name !== typed) attempt = { phone: secret(), name: typed };
  const sent = attempt;
  byId("send").disabled = true;
  const { key, refusal } = await post("/api/sign-up", sent);
  byId("send").disabled = false;
  if (sent !== attempt) return; // the board has told of it already
  attempt.key = key;
  byId("refusal").textContent = refusal ?? "";
  if (refusal) return showMe({});
  justSent.add(key);
  setTimeout(() => justSent.delete(key) && showMe({}), ON_ITS_WAY_MS);
  arrived();
}

export function showMe(news) {
  Object.assign(known, news);
  if (isTv || !known.board || !known.guests) return;
  if (attempt?.key && (isWaiting(attempt.key) || guestWith(attempt.key))) return arrived(); // after all
  const lines = mine.map(line);
  redraw(byId("mine"), lines.map((each, n) => mine[n].key + each.outerHTML), () => lines);
  Object.assign(byId("join"), { hidden: !known.board.sign_up, textContent: mine.length ? _("Sign up another") : _("Sign up") });
  Object.assign(byId("find"), { hidden: !known.guests.listed.length, textContent: mine.length ? _("Find a name") : _("When do I play?") });
  byId("me").hidden = !mine.length && byId("join").hidden && byId("find").hidden;
  if (byId("finding").open) showFound();
}

addEventListener("storage", () => {
  mine = recall();
  showMe({});
});
byId("join").addEventListener("click", () => byId("signing").showModal());
byId("form").addEventListener("submit", send);
byId("sought").addEventListener("input", showFound);
byId("find").addEventListener("click", () => {
  byId("sought").value = "";
  showFound();
  byId("finding").showModal();
});
