// The people whose phone this is: signing up, finding a name on the list, and when each plays.

import { button, byId, isTv, listed, make, name, redraw } from "./parts.js";
import { post } from "./post.js";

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
  const { turn, seats } = known.board;
  if (!turn || !seats.some((seat) => seat.listed_as === entrant)) return null;
  const isTheirs = (player) => player?.listed_as === entrant && (player.thrower ?? guest.name) === guest.name;
  const news = isTheirs(turn.player) ? "Your turn!" : isTheirs(turn.next) ? "You throw next" : "Playing now";
  return [news, [turn.when], true];
}

function inTournament(entrant) {
  if (!known.tournament) return null;
  const { champion, coming, final, is_on, is_open, table } = known.tournament;
  if (champion === entrant) return ["Champion!", [], true];
  if (!is_on) return null;
  const call = coming.find(({ players }) => players.includes(entrant));
  if (call) {
    const others = call.players.filter((other) => other !== entrant);
    return [`${call.title} ${call.when}`, others.length ? ["With ", ...listed(others)] : [], call === coming[0]];
  }
  const isIn = (card) => card.name === entrant;
  const [card, last] = [final?.scores.find(isIn) ?? table.find(isIn), coming.at(-1)];
  const isUndecided = last?.title === "Final" && !last.players.length;
  if (card?.goes_on && isUndecided) return [`You scored ${card.total}`, [`As things stand, you are in the final ${last.when}.`]];
  if (is_open) return ["Play when the basket is free", [card ? `Your best is ${card.total}.` : `The final is ${last.when}.`]];
  return card ? [`You scored ${card.total}`, ["Thanks for playing!"]] : ["Not in the tournament", ["Ask the host, or join a game at the kiosk."]];
}

function newsOf({ key }) {
  const guest = guestWith(key);
  if (guest) {
    const entrant = guest.team ?? guest.name;
    const away = guest.away ? ["Not checked in", ["Are you here? Tell the host."]] : null;
    return inGame(guest, entrant) ?? away ?? inTournament(entrant) ?? ["You're on the list", ["Join a game at the kiosk."]];
  }
  if (known.guests.turned_away.includes(key)) return ["Not added", ["The name was turned away at the kiosk."]];
  if (isWaiting(key) || justSent.has(key)) return ["Waiting to be let in", ["It takes a tap at the kiosk."]];
  return ["Not on the list", ["This may be a new event."]];
}

function line(person) {
  const guest = guestWith(person.key);
  const [news, more, isSoon] = newsOf(person);
  const whose = make("p", "", name(guest ?? person), ...(guest?.team ? [" in ", name({ name: guest.team })] : []));
  const about = make("div", "about", whose, make("p", "news", news), make("small", "members", ...more));
  return make("li", isSoon ? "soon" : "", about, button("Hide", () => remember(without(person.key)), "quiet"));
}

function showFound() {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const sought = plain(byId("sought").value.trim());
  const found = known.guests.listed.filter((guest) => plain(guest.name).includes(sought));
  found.sort((a, b) => a.name.localeCompare(b.name));
  const pick = (guest) => () => {
    byId("finding").close();
    remember([...everyone().filter(({ key }) => !guest.keys.includes(key)), { key: guest.keys[0], name: guest.name }]);
  };
  const choice = (guest) => make("li", "", button(make("span", "about", name(guest)), pick(guest), "leader"));
  redraw(byId("found"), found, () => (found.length ? found.map(choice) : [make("li", "nothing", "Nobody has that name.")]));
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
    byId("refusal").textContent = "That name is signed up already. For someone else, add a last name.";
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
  Object.assign(byId("join"), { hidden: !known.board.sign_up, textContent: mine.length ? "Sign up another" : "Sign up" });
  Object.assign(byId("find"), { hidden: !known.guests.listed.length, textContent: mine.length ? "Find a name" : "When do I play?" });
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
