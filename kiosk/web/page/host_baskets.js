// The host's phone at a kiosk that leads: letting baskets in, naming them, and moving a game from one.
import { about, act, grave, row, select, send } from "./host_parts.js";
import { badge, button, byId, make, redraw } from "./parts.js";
import { _ } from "./words.js";

function applicant({ id, title, note, fits }) {
  return row(about({ name: title }, note), act(_("No"), "RemoveBasket", { basket: id }), fits && act(_("Let in"), "AdmitBasket", { basket: id }, ""));
}

function rename({ id, name }) {
  const typed = prompt(_("Basket's name"), name);
  if (typed) send("RenameBasket", { basket: id, name: typed });
}

function basket(one, colours) {
  const { id, name, doing, games, is_lead } = one;
  const recolour = select(_("Colour of {basket}", { basket: name }), colours, one.colour, (colour) => send("ColourBasket", { basket: id, colour }));
  const question = _("It is played afresh. A result from {basket} will not count.", { basket: name });
  const takeBack = ({ token, title }) => grave(_("Give to another: {game}", { game: title }), question, "TakeBack", { token });
  const warning = _("Its finished games stay. A heat that it has not finished goes to another basket.");
  const buttons = [button(_("Rename"), () => rename(one), "quiet"), ...games.map(takeBack), !is_lead && grave(_("Remove the basket"), warning, "RemoveBasket", { basket: id })];
  return make("div", "basket", row(badge(one.badge), about(one, doing), recolour), row(...buttons));
}

export function showBaskets({ baskets: lead, palette }) {
  const card = byId("more-baskets");
  if (card.contains(document.activeElement) && document.activeElement.tagName === "SELECT") return; // it is open
  const colours = palette.map(({ colour, label }) => [colour, label]);
  redraw(card, lead, () =>
    lead
      ? [
          make("h3", "", _("More baskets")),
          ...lead.applicants.map(applicant),
          ...lead.baskets.map((one) => basket(one, colours)),
          lead.not_erased && make("p", "warning", lead.not_erased),
        ]
      : [],
  );
}

byId("more-baskets").addEventListener("change", ({ target }) => target.blur());
