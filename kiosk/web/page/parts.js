// The pieces that the page is built from.

import { _, ngettext } from "./words.js";

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const SHRINK = 0.93; // each step of fitting text
const LEAST_SCALE = 0.4;
const MOST_ICONS = 5; // a greater total is written as a number
const isCalm = matchMedia("(prefers-reduced-motion: reduce)");
const drawn = new WeakMap();
const squeezes = new WeakMap(); // for each list of names, the way to fit it

export const isTv = location.pathname === "/tv";
export const byId = (id) => document.getElementById(id);
export const TV_PAGE_MS = 8000; // the TV, which nobody can scroll, turns its pages by itself

// TVs of 2022 have Chromium 85, which lacks this.
if (!Element.prototype.replaceChildren) {
  Element.prototype.replaceChildren = function (...children) {
    this.textContent = "";
    this.append(...children);
  };
}

// Everything is built here, from text nodes, so a name is never markup.
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter((child) => child !== null && child !== undefined && child !== false));
  return element;
}

// Fills an element only if what it shows has changed, so that no animation, scroll or focus in it is lost.
export function redraw(element, shown, children) {
  const key = JSON.stringify(shown);
  if (drawn.get(element) === key) return false;
  drawn.set(element, key);
  element.replaceChildren(...children().filter(Boolean));
  return true;
}

export function coloured(element, player) {
  element.style.setProperty("--player", player.colour);
  return element;
}

export const icon = (symbol) => make("i", `icon ${symbol}`);

// One that a game's guide names, which the style sheets cannot know.
export function gameIcon(symbol, className = "") {
  const element = icon(className);
  element.style.setProperty("--icon", `url(/icons/${symbol}.png)`);
  return element;
}

// A player's total: points as a number, and lives as icons, of which those that were lost are pale.
export function tally({ total, total_icon, total_words, lost = 0 }) {
  if (!total_icon) return make("b", "", total);
  const icons = (count, className) => Array.from({ length: count }, () => gameIcon(total_icon, className));
  const isFew = total + lost <= MOST_ICONS;
  const element = make("b", "tally", ...(isFew ? [...icons(total), ...icons(total ? lost : lost || 1, "lost")] : [total, ...icons(1)]));
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", total_words);
  return element;
}

export function badge(player) {
  const symbol = Object.assign(make("img", ""), { src: `/art/${player.symbol}.png`, alt: "" });
  return coloured(make("span", "badge", symbol), player);
}

// Apart from its sentence, so that a name in Arabic or Hebrew does not pull the next number into it.
export const name = (player) => make("bdi", "name", player.name);

// Names as they are said: "Ana, Ben and Cy", or "Ana, Ben and 4 more".
export function listed(all, most = all.length, draw = (each) => name({ name: each })) {
  const parts = all.slice(0, most).map((each) => draw(each));
  if (most < all.length) parts.push(make("span", "rest", ngettext("{count} more", "{count} more", all.length - most)));
  const last = parts.pop();
  const names = make("span", "", ...parts.flatMap((part, n) => (n ? [", ", part] : [part])));
  return parts.length ? make("span", "", _("{names} and {last}", { names, last })) : last;
}

// A list that keeps to so many lines, by counting those who do not fit. `sentence` puts words round it.
export function squeezed(tag, all, draw, lines, sentence = (names) => names) {
  const element = make(tag, "who", sentence(listed(all, all.length, draw)));
  squeezes.set(element, () => {
    const room = (lines + 0.5) * parseFloat(getComputedStyle(element).lineHeight);
    let most = all.length;
    do element.replaceChildren(sentence(listed(all, most, draw)));
    while (element.offsetHeight > room && --most > 0);
  });
  return element;
}

export function button(label, onClick, className = "") {
  const element = make("button", className, ...[label].flat());
  element.addEventListener("click", onClick);
  return element;
}

export function face(value) {
  const spots = Array.from({ length: 9 }, (_, spot) => make("i", PIPS[value]?.includes(spot) ? "pip" : ""));
  const element = make("div", value ? "face" : "face blank", make("div", "", ...spots));
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", value ? String(value) : _("Not rolled yet"));
  return element;
}

export function diceRow(values) {
  const element = make("div", "dice", ...values.map(face));
  element.style.setProperty("--dice", values.length);
  return element;
}

// Shrinks each `.fit` text until it is on one line. At its `--least` size, in rem, it wraps instead.
// Then it shortens each `squeezed` list.
export function fitText(root = document) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  for (const element of root.querySelectorAll(".fit")) {
    Object.assign(element.style, { fontSize: "", whiteSpace: "nowrap" });
    const style = getComputedStyle(element);
    const least = rem * (style.getPropertyValue("--least") || 1);
    let size = parseFloat(style.fontSize);
    while (element.scrollWidth > element.clientWidth && size > least) {
      size = Math.max(least, size * SHRINK);
      element.style.fontSize = `${size}px`;
    }
    element.style.whiteSpace = "";
  }
  root.querySelectorAll(".who").forEach((element) => squeezes.get(element)?.());
}

// Text is as wide as its font makes it. Each face is asked, as Safari fires no event when fonts have loaded.
export function onEachFont(fit) {
  document.fonts.forEach((font) => font.load().then(fit, () => {}));
}

// Makes what is in an element smaller, through its `--scale`, until it is all in sight.
export function fitInside(element) {
  for (let scale = 1; scale > LEAST_SCALE; scale *= SHRINK) {
    element.style.setProperty("--scale", scale);
    fitText(element);
    if (element.scrollHeight <= element.clientHeight) break;
  }
}

// Resolves when the motion is over, which for someone who has asked for less of it is at once.
export function move(element, keyframes, options) {
  if (isCalm.matches) return Promise.resolve();
  const animation = element.animate(keyframes, { easing: "ease-out", fill: "backwards", ...options });
  return animation.finished.catch(() => {});
}

export function tumble(element, order) {
  const turn = (order % 2 ? 1 : -1) * (260 + 50 * order);
  const keyframes = [
    { transform: `translate(-90%, -170%) rotate(${turn}deg) scale(.5)`, opacity: 0, easing: "ease-in" },
    { transform: `translate(-12%, 0) rotate(${turn / 12}deg)`, opacity: 1, offset: 0.55 },
    { transform: `translate(-4%, -16%) rotate(${turn / 40}deg)`, offset: 0.76, easing: "ease-in" },
    { transform: "none" },
  ];
  move(element, keyframes, { duration: 620, delay: 70 * order, easing: "linear" });
}
