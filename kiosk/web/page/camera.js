// The live picture, and the last throw again from the pictures that have come.

import { byId, isTv, make } from "./parts.js";
import { follow } from "./stream.js";
import { hasEndedItself, hasThrown } from "./turn.js";
import { _, pgettext } from "./words.js";

const KEPT_MS = 30000; // time enough for Fix to turn a throw into a Yardzee
const BEFORE_MS = 3000; // of a throw, up to its reading
const AFTER_MS = 400; // pictures come by another road than the roll
const SLOWED = 1.5;
const LAST_PICTURE_MS = 1500;
const RETRY_MS = 5000;

let frames = [];
let thrownAt = -Infinity;
let stop = null;

function show(frame) {
  const now = performance.now();
  frames = frame ? frames.filter((old) => now - old.at < KEPT_MS) : [];
  if (frame) frames.push({ at: now, moving: frame.moving, src: `data:image/jpeg;base64,${frame.jpeg}` });
  const picture = byId("camera").firstChild;
  if (frame) picture.src = frames[frames.length - 1].src;
  else picture.removeAttribute("src");
  if (byId("camera").hidden === !frame) return;
  byId("camera").hidden = !frame;
  dispatchEvent(new Event("resize")); // all else has more room, or less
}

function watch(isWanted) {
  if (isWanted === Boolean(stop)) return;
  stop?.();
  show(null);
  stop = stop ? null : follow(isTv ? "/pictures?tv" : "/pictures", RETRY_MS, { message: show, lost: () => show(null) });
}

export function showCamera(board, before) {
  if (hasThrown(before?.turn, board.turn) || hasEndedItself(before, board)) thrownAt = performance.now();
  watch(board.pictures);
}

function lastThrow() {
  const around = frames.filter((frame) => frame.at > thrownAt - BEFORE_MS && frame.at < thrownAt + AFTER_MS);
  const start = around.findIndex((frame) => frame.moving);
  return start < 0 ? [] : around.slice(start);
}

// The throw in slow motion, over and over while it is on the page. Null if no throw was seen.
export function replay() {
  if (lastThrow().length < 2) return null;
  const picture = Object.assign(make("img", ""), { alt: _("The roll again") });
  const figure = make("figure", "replay", picture, make("figcaption", "", pgettext("a slow-motion film", "Replay")));
  function play(number) {
    const [frame, next] = lastThrow().slice(number);
    if (!frame) return figure.remove();
    picture.src = frame.src;
    const waitMs = next ? (next.at - frame.at) * SLOWED : LAST_PICTURE_MS;
    setTimeout(() => figure.isConnected && play(next ? number + 1 : 0), waitMs);
  }
  play(0);
  return figure;
}
