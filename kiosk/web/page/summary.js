// The whole event on one sheet of paper.

import { showEvent, showIdentity } from "./identity.js";
import { byId, fitInside, listed, make, name, onEachFont } from "./parts.js";
import { _, byName, given } from "./words.js";

const MOST_NAMED = 60; // of the players, which leaves the sheet room whatever their names

function line({ place, total, is_gold, ...who }) {
  return make("li", "", make("span", is_gold ? "place first" : "place", place), name(who), make("b", "", total));
}

const table = ({ title, note, lines }) => make("section", "", make("h3", "", title, note && make("small", "", note)), make("ol", "", ...lines.map(line)));
const figure = ([number, words]) => make("li", "", make("b", "", number), words);

// Long names and many tables are made smaller until they fit the sheet, which has the same shape on any screen.
const fitSheet = () => fitInside(byId("paper"));

function show(summary) {
  const { event, date, honour, figures, tables, players } = summary;
  showIdentity({ colours: given.colours, picture: summary.picture });
  showEvent(event);
  byId("date").textContent = date;
  byId("honour").hidden = !honour;
  byId("honoured").replaceChildren(...(honour ? [make("p", "", honour.title), make("h2", "", listed(honour.names, 3))] : []));
  byId("figures").replaceChildren(...figures.map(figure));
  byId("tables").replaceChildren(...tables.map(table));
  const names = players.map((each) => ({ name: each })).sort(byName).map((each) => each.name);
  byId("players").replaceChildren(names.length ? _("Thanks for playing, {names}!", { names: listed(names, MOST_NAMED) }) : _("No game has finished yet."));
  byId("paper").hidden = byId("print").hidden = false;
  fitSheet();
  onEachFont(fitSheet);
}

byId("print").addEventListener("click", () => print());
fetch("/api/summary")
  .then((answer) => (answer.ok ? answer.json() : Promise.reject()))
  .then(show, () => (byId("refusal").textContent = _("The kiosk did not give the results. Load this page again.")));
