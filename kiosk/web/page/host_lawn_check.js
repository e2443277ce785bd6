// The host's phone: the lawn check's rolls, as one file to download.
import { byId, make, redraw } from "./parts.js";
import { _ } from "./words.js";

const card = Object.assign(make("section", "card"), { id: "lawn-check" });

function offer({ megabytes }) {
  const link = make("a", "button", _("Download the rolls ({size} MB)", { size: megabytes }));
  return [
    make("h3", "", _("Lawn check")),
    make("p", "", _("One file has the pictures of your rolls, and what the dice showed. It has no names.")),
    make("p", "soft", _("Sharing it helps Yardzee read dice better. Look through it for people first.")),
    Object.assign(link, { href: "/api/host/lawn-check.zip", download: "" }),
  ];
}

// It comes first while the kiosk shows the check's result, and is under Event afterwards.
export function showLawnCheck({ lawn_check: file }) {
  redraw(card, file, () => (file ? offer(file) : []));
  const place = byId(file?.is_on_the_kiosk ? "desk" : "Event");
  if (card.parentElement === place) return;
  if (file?.is_on_the_kiosk) place.prepend(card);
  else place.append(card);
}
