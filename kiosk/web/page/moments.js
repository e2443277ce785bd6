// The moments. A champion, the final's entrance and a Yardzee take the whole screen, a win rains on the podium,
// and the rest get a ribbon, which for a setback is a quiet one.

import { replay } from "./camera.js";
import { badge, byId, coloured, diceRow, make, name, tumble } from "./parts.js";
import { hasThrown } from "./turn.js";
import { _ } from "./words.js";

const ENTRANCE_MS = 9000;
const CONFETTI = 60; // pieces; a TV's own browser is slow
const playing = new Map(); // each moment's element, by its id
let spent = new Set(); // ids that are still on the board, and must not play again

function confetti() {
  const piece = () => {
    const element = make("i", "");
    for (const part of ["across", "late", "sway"]) element.style.setProperty(`--${part}`, Math.random());
    return element;
  };
  return make("div", "confetti", ...Array.from({ length: CONFETTI }, piece));
}

function inOrder(element, order) {
  element.style.setProperty("--order", order);
  return element;
}

// It is made smaller if it is long, as it stays on one line.
function shout(words) {
  const letters = [...words].map((letter, order) => inOrder(make("span", "", letter), order));
  const element = make("h2", "", ...letters);
  element.style.setProperty("--letters", Math.max(letters.length, "YARDZEE!".length));
  return element;
}

function takeover(className, ...children) {
  const element = make("div", `takeover ${className}`, make("div", "rays"), ...children);
  element.addEventListener("click", () => element.remove());
  return element;
}

function yardzee(moment) {
  const dice = diceRow(moment.dice);
  [...dice.children].forEach(tumble);
  const whose = make("p", "", badge(moment.player), make("span", "fit", moment.words));
  const cheer = make("div", "cheer", shout(moment.headline), dice, whose);
  const again = !moment.is_elsewhere && replay(); // the pictures are of this basket
  return takeover(again ? "with-replay" : "", confetti(), cheer, again);
}

function champion({ player }) {
  const cup = Object.assign(make("img", "cup"), { src: "/art/cup.png", alt: "" });
  const whose = make("p", "", badge(player), make("span", "fit", name(player)));
  return takeover("title", confetti(), confetti(), cup, make("div", "cheer", shout(_("CHAMPION!")), whose));
}

// The finalists come on one by one. It gives way to the first roll.
function entrance({ seats, turn, stakes }) {
  const one = (seat, order) => coloured(inOrder(make("li", "", badge(seat), make("div", "fit", name(seat))), order), seat);
  const finalists = make("ol", seats.length > 4 ? "many" : "", ...seats.map(one));
  const element = takeover("entrance", make("div", "cheer", shout(turn.title)), finalists, make("p", "", stakes?.words));
  playing.set("entrance", element);
  byId("moments").append(element);
  setTimeout(() => element.remove(), ENTRANCE_MS);
}

function ribbon(moment) {
  const words = make("div", "", make("h2", "", moment.headline), make("p", "", moment.words));
  return make("div", "ribbon", badge(moment.player), words);
}

function play(moment) {
  const draw = moment.is_title ? champion : ({ yardzee, win: confetti }[moment.kind] ?? ribbon);
  const element = coloured(draw(moment), moment.player);
  element.dataset.kind = moment.kind;
  playing.set(moment.id, element);
  byId("moments").append(element);
}

export function endMoments(isOver = () => true) {
  for (const [id, element] of playing) {
    if (!isOver(id)) continue;
    element.remove();
    playing.delete(id);
  }
}

// With no board before, the page has only just connected, and whatever is going on is not news.
export function showMoments(board, before) {
  const { moments, turn, game } = board;
  const standing = new Set([...moments.map((moment) => moment.id), turn?.is_entrance && "entrance"]);
  const isThrown = hasThrown(before?.turn, turn);
  const elsewhere = new Set(moments.filter((moment) => moment.is_elsewhere).map((moment) => moment.id));
  endMoments((id) => !standing.has(id) || (isThrown && !elsewhere.has(id)));
  if (turn?.is_entrance && before && before.game.game !== game.game) entrance(board);
  const fresh = before ? moments.filter((moment) => !spent.has(moment.id)) : [];
  // Twelve can share a win, and one shower does for them all.
  fresh.filter((moment) => moment === fresh.find((other) => other.kind === moment.kind)).forEach(play);
  spent = standing;
}
