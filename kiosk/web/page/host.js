// The host's phone: pairs with the kiosk, keeps looking at how things stand, and shows one tab at a time.
import { showBaskets } from "./host_baskets.js";
import { showGuests } from "./host_guests.js";
import { showLawnCheck } from "./host_lawn_check.js";
import { act, onAnswer, say, send } from "./host_parts.js";
import { showResults } from "./host_results.js";
import { showTournament } from "./host_tournament.js";
import { showEvent, showIdentity } from "./identity.js";
import { button, byId, icon, make, redraw } from "./parts.js";
import { post } from "./post.js";
import { _ } from "./words.js";

const LOOK_MS = 2000;
const TABS = {
  Guests: [_("Guests"), "users-three"],
  Tournament: [_("Tournament"), "trophy"],
  Results: [_("Results"), "list-numbers"],
  Event: [_("Event"), "image"],
};
let shownEvent = null;

function showTab(chosen) {
  const tab = ([id, [title, symbol]]) => {
    const element = button([icon(symbol), title], () => showTab(id));
    element.setAttribute("aria-pressed", id === chosen);
    byId(id).hidden = id !== chosen;
    return element;
  };
  byId("steps").hidden = chosen === "Results"; // a fix is taken back beside its game
  byId("tabs").replaceChildren(...Object.entries(TABS).map(tab));
}

function swatch({ colour, label, bright, is_chosen }) {
  const element = act(label, "SetColour", { colour }, "");
  element.style.background = bright;
  element.setAttribute("aria-pressed", is_chosen);
  return element;
}

function show(view) {
  if (shownEvent !== view.event || !byId("name").value) byId("name").value = view.event;
  shownEvent = view.event;
  showEvent(view.event);
  showIdentity(view);
  redraw(byId("colours"), view.palette, () => view.palette.map(swatch));
  redraw(byId("warnings"), view.warnings, () => view.warnings.map((words) => make("p", "warning", words)));
  redraw(byId("steps"), [view.last_step, view.can_redo], () => [
    view.last_step && act(_("Undo “{step}”", { step: view.last_step }), "UndoParty"),
    view.can_redo && act(_("Redo"), "RedoParty"),
  ]);
  for (const showPart of [showGuests, showBaskets, showTournament, showResults, showLawnCheck]) showPart(view);
}

function hear(answer) {
  const isUnpaired = answer.status === 401;
  byId("link").textContent = isUnpaired ? _("Not paired") : answer.status ? _("Host") : _("Reconnecting…");
  document.body.classList.toggle("offline", !answer.status);
  if (!isUnpaired && !answer.event) return;
  byId("pairing").hidden = !isUnpaired;
  byId("desk").hidden = isUnpaired;
  if (answer.event) show(answer);
}

async function look() {
  if (!document.hidden) hear(await post("/api/host/Look", {}));
  setTimeout(look, LOOK_MS);
}

async function pair(code) {
  say((await post("/api/host/pair", code)).refusal);
}

const onSubmit = (id, work) =>
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    work();
  });

onAnswer(hear);
onSubmit("pairing", () => pair(byId("code").value));
onSubmit("naming", () => send("RenameEvent", { name: byId("name").value }));
byId("picture").addEventListener("change", ({ target }) => target.files[0] && send("upload/picture", target.files[0]));
addEventListener("hashchange", () => location.reload()); // the code was scanned while this page was open
showTab("Guests");
const scanned = location.hash.slice(1);
history.replaceState(null, "", location.pathname);
(scanned ? pair(scanned) : Promise.resolve()).then(look);
