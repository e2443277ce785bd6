// The host's phone: adding guests from pasted text or a file, finding them, checking them in, and sign-ups.
import { about, act, row, send, tick } from "./host_parts.js";
import { button, byId, counted, make, redraw } from "./parts.js";

let view = null;
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function signUp(waiting) {
  const { id, same_as, is_rude } = waiting;
  return row(
    about(waiting, same_as ? "Already listed" : is_rude && "May be rude"),
    act("No", "TurnAway", { guests: [id] }, "danger"),
    same_as && act("Same person", "MergeGuests", { guest: id, into: same_as }, ""),
    act(same_as ? "Another" : "Let in", "Admit", { guests: [id] }, same_as ? "quiet" : ""),
  );
}

function listedGuest(guest) {
  const rename = () => {
    const typed = prompt("The name", guest.name);
    if (typed) send("RenameGuest", { guest: guest.id, name: typed });
  };
  const check = async (isHere) => {
    if (await send(isHere ? "CheckIn" : "GoHome", { guest: guest.id })) return;
    redraw(byId("guests"), null, () => []); // it was refused, so the tick is drawn again as it is
    drawList();
  };
  return row(
    tick(guest.is_here, check, about(guest, guest.team ? `In ${guest.team}` : !guest.is_here && "Not here")),
    guest.is_outsider && act("Enter", "CheckIn", { guest: guest.id }, ""),
    button("Rename", rename, "quiet"),
  );
}

function drawList() {
  const { guests, tournament } = view;
  const found = guests.filter((guest) => plain(guest.name).includes(plain(byId("sought").value.trim())));
  found.sort((a, b) => a.name.localeCompare(b.name));
  const people = guests.filter((guest) => !guest.is_team);
  byId("count").textContent = `${people.filter((guest) => guest.is_here).length} of ${counted(people.length, "guest")} here`;
  redraw(byId("guests"), [found, Boolean(tournament)], () => [
    !tournament && guests.length > 1 && row(act("Start check-in", "StartCheckIn"), act("Pair everyone up", "TeamUp", { size: 2 })),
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
    Object.assign(guest, { is_ticked: false, note: "On the list already. Tick it for another of that name." });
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
    ...(sheets > 1 ? [row(button(`Sheet ${sheet + 1} of ${sheets}: next`, () => preview(file, (sheet + 1) % sheets), "quiet"))] : []),
    ...(hasChoice ? [make("h3", "", "The columns of names, and of replies"), ...columns.map(column)] : []),
    ...(guests.length ? [make("h3", "", counted(guests.length, "name")), ...guests.map(line), row(button("Add the ticked names", add))] : []),
  );
}

export function showGuests(news) {
  view = news;
  redraw(byId("waiting"), view.waiting, () => (view.waiting.length ? [make("h3", "", "Waiting to be let in"), ...view.waiting.map(signUp)] : []));
  drawList();
}

byId("sought").addEventListener("input", drawList);
byId("read").addEventListener("click", () => preview(new Blob([byId("pasted").value])));
byId("list").addEventListener("change", ({ target }) => target.files[0] && preview(target.files[0]));
