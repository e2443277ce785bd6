// What makes a page this event's: its name, its colour and its logo, and the kiosk's language.

import { given } from "./words.js";

function paint([deep, bright]) {
  document.documentElement.style.setProperty("--deep", deep);
  document.documentElement.style.setProperty("--bright", bright);
  document.querySelector('meta[name="theme-color"]').content = deep;
}

export function showEvent(event) {
  document.title = event;
  document.getElementById("event").textContent = event === "Yardzee" ? "" : event; // the wordmark says that
}

export function showIdentity({ colours, picture, language }) {
  if (language && language !== given.kiosk_language) location.reload();
  paint(colours);
  document.body.classList.toggle("pictured", Boolean(picture));
  const source = `/event.png?${encodeURIComponent(picture)}`;
  for (const image of document.querySelectorAll(".logo")) {
    image.hidden = !picture;
    if (!picture) image.removeAttribute("src");
    else if (image.getAttribute("src") !== source) image.src = source;
  }
}

paint(given.colours);
