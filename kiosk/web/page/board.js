// Follows the kiosk, and hands each board to the parts of the page.

import { showCamera } from "./camera.js";
import { showCards, showCues } from "./cards.js";
import { refreshHistory, showLeaders } from "./leaders.js";
import { endMoments, showMoments } from "./moments.js";
import { byId, face, fitText, isTv } from "./parts.js";
import { showResult } from "./podium.js";
import { follow } from "./stream.js";
import { showTurn } from "./turn.js";

const RETRY_MS = 1000;
let before = null; // the last board of this connection; changes from it are animated

function showLink(isLive) {
  byId("link").textContent = isLive ? "Live" : "Reconnecting…";
  document.body.classList.toggle("offline", !isLive);
}

function fit() {
  fitText();
  showCues();
}

function message(board) {
  showLink(true);
  document.title = byId("event").textContent = board.event;
  document.documentElement.dataset.theme = board.theme;
  document.body.classList.toggle("playing", Boolean(board.turn));
  for (const show of [showTurn, showCards, showResult, showCamera, showMoments]) show(board, before);
  if (before && JSON.stringify(board.result) !== JSON.stringify(before.result)) refreshHistory();
  fit();
  before = board;
}

function lost() {
  before = null;
  showLink(false);
  endMoments();
}

document.documentElement.classList.toggle("tv", isTv);
byId("event").classList.toggle("fit", isTv);
byId("logo").append(face(5));
addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
follow("/events", RETRY_MS, { message, leaders: showLeaders, lost });
