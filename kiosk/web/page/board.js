// Follows the kiosk, and hands each board to the parts of the page.

import { showCamera } from "./camera.js";
import { showCards, showCues } from "./cards.js";
import { refreshHistory, showLeaders, showRecord } from "./leaders.js";
import { showMe } from "./me.js";
import { endMoments, showMoments } from "./moments.js";
import { byId, face, fitText, isTv } from "./parts.js";
import { showResult } from "./podium.js";
import { follow } from "./stream.js";
import { fitCall, showTournament } from "./tournament.js";
import { showTurn } from "./turn.js";

const RETRY_MS = 1000;
let before = null; // the last board of this connection; changes from it are animated

function showLink(isLive) {
  byId("link").textContent = isLive ? "Live" : "Reconnecting…";
  document.body.classList.toggle("offline", !isLive);
}

function fit() {
  fitCall();
  fitText();
  showCues();
}

function showPicture({ picture }) {
  document.body.classList.toggle("pictured", Boolean(picture));
  const source = `/event.png?${encodeURIComponent(picture)}`;
  for (const image of [byId("emblem"), byId("poster")]) {
    image.hidden = !picture;
    if (!picture) image.removeAttribute("src");
    else if (image.getAttribute("src") !== source) image.src = source;
  }
}

function message(board) {
  showLink(true);
  document.title = byId("event").textContent = board.event;
  document.documentElement.dataset.theme = board.theme;
  document.body.classList.toggle("playing", Boolean(board.turn));
  for (const show of [showPicture, showTurn, showCards, showResult, showRecord, showCamera, showMoments]) {
    show(board, before);
  }
  showMe({ board });
  if (before && JSON.stringify(board.result) !== JSON.stringify(before.result)) refreshHistory();
  fit();
  before = board;
}

function tournament(news) {
  showTournament(news);
  showMe({ tournament: news });
  fit();
}

function lost() {
  before = null;
  showLink(false);
  endMoments();
  // The next event has another key, and the page that asks for it.
  fetch("/api/game").then(({ status }) => status === 403 && location.replace(location.pathname), () => {});
}

document.documentElement.classList.toggle("tv", isTv);
byId("event").classList.toggle("fit", isTv);
byId("logo").append(face(5));
byId("emblem").addEventListener("load", fit);
addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
follow("/events", RETRY_MS, { message, leaders: showLeaders, guests: (guests) => showMe({ guests }), tournament, lost });
