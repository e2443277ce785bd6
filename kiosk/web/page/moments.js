// The moments. A Yardzee takes the whole screen, a win rains on the podium, and the rest get a ribbon.

import { replay } from "./camera.js";
import { badge, byId, coloured, face, make, tumble } from "./parts.js";
import { hasThrown } from "./turn.js";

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

function yardzee(moment) {
  const letters = [...moment.headline].map((letter, order) => {
    const element = make("span", "", letter);
    element.style.setProperty("--order", order);
    return element;
  });
  const dice = moment.dice.map(face);
  dice.forEach(tumble);
  const cheer = make(
    "div",
    "cheer",
    make("h2", "", ...letters),
    make("div", "dice", ...dice),
    make("p", "", badge(moment.player), make("span", "fit", moment.words)),
  );
  const again = replay();
  const element = make("div", again ? "takeover with-replay" : "takeover", make("div", "rays"), confetti(), cheer, again);
  element.addEventListener("click", () => element.remove());
  return element;
}

function ribbon(moment) {
  const words = make("div", "", make("h2", "", moment.headline), make("p", "", moment.words));
  return make("div", "ribbon", badge(moment.player), words);
}

function play(moment) {
  const element = coloured(({ yardzee, win: confetti }[moment.kind] ?? ribbon)(moment), moment.player);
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
export function showMoments({ moments, turn }, before) {
  const standing = new Set(moments.map((moment) => moment.id));
  const isThrown = hasThrown(before?.turn, turn);
  endMoments((id) => !standing.has(id) || isThrown);
  const fresh = before ? moments.filter((moment) => !spent.has(moment.id)) : [];
  // Twelve can share a win, and one shower does for them all.
  fresh.filter((moment) => moment === fresh.find((other) => other.kind === moment.kind)).forEach(play);
  spent = standing;
}
