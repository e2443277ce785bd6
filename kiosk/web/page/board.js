// Follows the kiosk, and hands each board to the parts of the page.

import { showBaskets } from "./baskets.js";
import { showCamera } from "./camera.js";
import { showCards, showCues } from "./cards.js";
import { showEvent, showIdentity } from "./identity.js";
import { showInvitation } from "./invitation.js";
import { drawLeaders, refreshHistory, showLeaders, showRecord } from "./leaders.js";
import { showMe } from "./me.js";
import { endMoments, showMoments } from "./moments.js";
import { byId, fitInside, fitText, isTv, onEachFont } from "./parts.js";
import { showResult } from "./podium.js";
import { showStakes } from "./stakes.js";
import { follow } from "./stream.js";
import { fitLists, showTournament } from "./tournament.js";
import { showTurn } from "./turn.js";
import { _, pgettext } from "./words.js";

const RETRY_MS = 1000;
let before = null; // the last board of this connection; changes from it are animated

function showLink(isLive) {
  byId("link").textContent = isLive ? pgettext("the page is up to date", "Live") : _("Reconnecting…");
  byId("link").dataset.isLive = isLive;
  document.body.classList.toggle("offline", !isLive);
}

function fit() {
  fitText();
  if (isTv) ["turn", "welcome", "result"].map(byId).forEach(fitInside);
  fitLists();
  showCues();
}

function message(board) {
  showLink(true);
  showEvent(board.event);
  document.documentElement.dataset.theme = board.theme;
  document.body.classList.toggle("playing", Boolean(board.turn));
  const parts = [showIdentity, showTurn, showStakes, showCards, showResult, showInvitation, showRecord, showCamera, showBaskets, showMoments];
  for (const show of parts) show(board, before);
  showMe({ board });
  if (before && JSON.stringify(board.result) !== JSON.stringify(before.result)) refreshHistory();
  fit();
  before = board;
}

function showParty(news) {
  showTournament(news);
  showMe(news);
  drawLeaders();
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
for (const image of document.querySelectorAll("header img")) image.addEventListener("load", fit);
byId("poster").addEventListener("load", fit);
addEventListener("resize", fit);
onEachFont(fit);
follow(isTv ? "/events?tv" : "/events", RETRY_MS, {
  message,
  leaders: showLeaders,
  guests: (guests) => showParty({ guests }),
  tournament: (tournament) => showParty({ tournament }),
  lost,
});
