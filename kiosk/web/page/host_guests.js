// The host's phone: adding guests from pasted text or a file, finding them, checking them in, and sign-ups.
import { about, act, row, send, tick } from "./host_parts.js";
import { button, byId, make, redraw } from "./parts.js";
import { _, byName, hasLetters, ngettext } from "./words.js";

let view = null;

function signUp(waiting) {
  const { id, same_as, is_rude } = waiting;
  return row(
    about(waiting, same_as ? _("Already on the list") : is_rude && _("May be rude")),
    act(_("No"), "TurnAway", { guests: [id] }, "danger"),
    same_as && act(_("Same person"), "MergeGuests", { guest: id, into: same_as }, ""),
    act(same_as ? _("Someone else") : _("Let in"), "Admit", { guests: [id] }, same_as ? "quiet" : ""),
  );
}

function listedGuest(guest) {
  const rename = () => {
    const typed = prompt(_("Name"), guest.name);
    if (typed) send("RenameGuest", { guest: guest.id, name: typed });
  };
  const check = async (isHere) => {
    if (await send(isHere ? "CheckIn" : "GoHome", { guest: guest.id })) return;
    redraw(byId("guests"), null, () => []); // it was refused, so the tick is drawn again as it is
    drawList();
  };
  return row(
    tick(guest.is_here, check, about(guest, guest.team ? _("In {team}", { team: guest.team }) : !guest.is_here && _("Not here"))),
    guest.is_outsider && act(_("Add to a heat"), "CheckIn", { guest: guest.id }, ""),
    button(_("Rename"), rename, "quiet"),
  );
}

function drawList() {
  const { guests, tournament } = view;
  const found = guests.filter((guest) => hasLetters(guest.name, byId("sought").value)).sort(byName);
  const people = guests.filter((guest) => !guest.is_team);
  const here = people.filter((guest) => guest.is_here).length;
  byId("count").textContent = ngettext("{here} of {count} guest here", "{here} of {count} guests here", people.length, { here });
  redraw(byId("guests"), [found, Boolean(tournament)], () => [
    !tournament && guests.length > 1 && row(act(_("Start check-in"), "StartCheckIn"), act(_("Pair everyone up"), "TeamUp", { size: 2 })),
    ...found.map(listedGuest),
  ]);
}

// The names are shown before any is added, and the columns too if there is a choice.
async function preview(file, sheet = 0, picked = []) {
  const found = await send(`upload/guests?choice=${[sheet, ...picked]}`, file);
  if (!found) return;
  const { columns, guests, sheets } = found;
  const listed = new Set(view.guests.map((guest) => guest.name.toLowerCase()));
  for (const guest of guests.filter(({ name }) => listed.has(name.toLowerCase()))) {
    Object.assign(guest, { is_ticked: false, note: _("Already on the list. Tick it if this is someone else.") });
  }
  const column = (own) => {
    const others = columns.filter((other) => other.is_picked && other !== own).map(({ number }) => number);
    const pick = (isPicked) => preview(file, sheet, isPicked ? [...others, own.number] : others);
    return row(tick(own.is_picked, pick, about({ name: own.heading }, own.examples.join(" · "))));
  };
  const add = async () => {
    const names = guests.filter((guest) => guest.is_ticked).map((guest) => guest.name);
    if (names.length && !(await send("AddGuests", { names }))) return;
    byId("preview").replaceChildren();
    byId("pasted").value = byId("list").value = "";
  };
  const hasChoice = columns.length > 1 || !guests.length;
  const line = (guest) => row(tick(guest.is_ticked, (isTicked) => (guest.is_ticked = isTicked), about(guest, guest.note)));
  byId("preview").replaceChildren(
    ...(sheets > 1 ? [row(button(_("Sheet {number} of {count}: show the next", { number: sheet + 1, count: sheets }), () => preview(file, (sheet + 1) % sheets), "quiet"))] : []),
    ...(hasChoice ? [make("h3", "", _("Tick the columns with names and replies")), ...columns.map(column)] : []),
    ...(guests.length ? [make("h3", "", ngettext("{count} name", "{count} names", guests.length)), ...guests.map(line), row(button(_("Add the ticked names"), add))] : []),
  );
}

export function showGuests(news) {
  view = news;
  redraw(byId("waiting"), view.waiting, () => (view.waiting.length ? [make("h3", "", _("Waiting to be let in")), ...view.waiting.map(signUp)] : []));
  drawList();
}

byId("sought").addEventListener("input", drawList);
byId("read").addEventListener("click", () => preview(new Blob([byId("pasted").value])));
byId("list").addEventListener("change", ({ target }) => target.files[0] && preview(target.files[0]));
