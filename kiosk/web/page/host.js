// The host's phone: pairs with the kiosk, keeps looking at how things stand, and shows one tab at a time.
import { showGuests } from "./host_guests.js";
import { act, onAnswer, say, send } from "./host_parts.js";
import { showResults } from "./host_results.js";
import { showTournament } from "./host_tournament.js";
import { button, byId, make, redraw } from "./parts.js";
import { post } from "./post.js";

const LOOK_MS = 2000;
const TABS = ["Guests", "Tournament", "Results", "Event"];

function showTab(chosen) {
  const tab = (title) => {
    const element = button(title, () => showTab(title));
    element.setAttribute("aria-pressed", title === chosen);
    byId(title).hidden = title !== chosen;
    return element;
  };
  byId("steps").hidden = chosen === "Results"; // an amendment is taken back beside its game
  byId("tabs").replaceChildren(...TABS.map(tab));
}

function show(view) {
  if (byId("event").textContent !== view.event || !byId("name").value) byId("name").value = view.event;
  byId("event").textContent = view.event;
  byId("poster").hidden = !view.picture;
  const source = `/event.png?${view.picture}`;
  if (view.picture && byId("poster").getAttribute("src") !== source) byId("poster").src = source;
  redraw(byId("warnings"), view.warnings, () => view.warnings.map((words) => make("p", "warning", words)));
  redraw(byId("steps"), [view.last_step, view.can_redo], () => [
    view.last_step && act(`Undo \u201c${view.last_step}\u201d`, "UndoParty"),
    view.can_redo && act("Redo", "RedoParty"),
  ]);
  for (const showPart of [showGuests, showTournament, showResults]) showPart(view);
}

function hear(answer) {
  const isUnpaired = answer.status === 401;
  byId("link").textContent = isUnpaired ? "Not paired" : answer.status ? "Host" : "Reconnecting…";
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
showTab(TABS[0]);
const scanned = location.hash.slice(1);
history.replaceState(null, "", location.pathname);
(scanned ? pair(scanned) : Promise.resolve()).then(look);
