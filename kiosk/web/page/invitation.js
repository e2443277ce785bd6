// Between games the TV says what the game is and how to join, and shows the QR code.

import { byId, isTv, make, redraw } from "./parts.js";
import { _, ngettext } from "./words.js";

const REFRESH_MS = 15000; // a hotspot may come up after the kiosk does

async function refresh() {
  const answer = await fetch("/api/invitation?tv").catch(() => null);
  if (!answer?.ok) return;
  const { address, qr_code, code, wifi } = await answer.json();
  byId("scan").hidden = byId("reach").hidden = !qr_code;
  if (qr_code) byId("qr").src = qr_code;
  const ways = [
    wifi && _("Wi-Fi {name}, password {password}", { name: wifi[0], password: wifi[1] }),
    code ? _("{address}, code {code}", { address: address.slice("http://".length, -1), code }) : address,
  ];
  if (redraw(byId("reach"), ways, () => ways.map((words) => words && make("div", "", words)))) dispatchEvent(new Event("resize"));
}

// What a guest must do to play, as things stand.
export function howToJoin(tournament) {
  const call = tournament?.is_on ? tournament.coming[0] : null;
  if (call && tournament.is_open) {
    return ngettext(
      "Tap “Try for the final” at the kiosk: {count} turn, alone. Your best of {tries} tries counts.",
      "Tap “Try for the final” at the kiosk: {count} turns, alone. Your best of {tries} tries counts.",
      tournament.heat_turns,
      { tries: tournament.tries },
    );
  }
  return call ? _("Come to the kiosk when your name is up.") : _("Start a game at the kiosk!");
}

export function showInvitation({ turn, sign_up, other_games }, before) {
  byId("invite").hidden = Boolean(turn);
  byId("other-games").textContent = other_games;
  byId("scan-for").textContent = sign_up ? _("Scan to sign up") : _("Scan to follow");
  if (isTv && !turn && (!before || before.turn)) refresh();
}

if (isTv) setInterval(() => byId("invite").hidden || refresh(), REFRESH_MS);
