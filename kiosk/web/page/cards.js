// The scores and the cards: a column for each player on a phone, and a row for each on the TV.

import { badge, byId, coloured, face, isTv, listed, make, move, name, redraw } from "./parts.js";
import { _, ngettext, pgettext } from "./words.js";

const UPPER = 6; // boxes
const SHORT = {
  three_of_a_kind: pgettext("two lines of at most 8 letters", "3 of a kind"),
  four_of_a_kind: pgettext("two lines of at most 8 letters", "4 of a kind"),
  full_house: pgettext("two lines of at most 8 letters", "Full house"),
  small_straight: pgettext("two lines of at most 8 letters", "Small straight"),
  large_straight: pgettext("two lines of at most 8 letters", "Large straight"),
  chance: pgettext("two lines of at most 8 letters", "Chance"),
  bonus: pgettext("two lines of at most 8 letters", "Bonus"),
  extra: pgettext("two lines of at most 8 letters", "Yardzee bonus"),
};
const scroller = byId("scroller");

// The lines of a card, each with its label and what a seat has in it.
function lines({ boxes, seats, bonus_from }) {
  const plain = boxes.map(([box, label], n) => ({
    box,
    label,
    short: SHORT[box],
    kind: n < UPPER ? "upper" : "lower",
    picture: n < UPPER ? n + 1 : null,
    of: (seat) => seat.card[box],
  }));
  const bonus = {
    label: _("Bonus from {points}", { points: bonus_from }),
    short: SHORT.bonus,
    kind: "sum",
    of: (seat) => (seat.upper_bonus ? `+${seat.upper_bonus}` : make("span", "soft", `${seat.upper}/${bonus_from}`)),
  };
  const extra = { label: _("Yardzee bonus"), short: SHORT.extra, kind: "sum", of: (seat) => seat.yardzee_bonus || null };
  const extras = seats.some(extra.of) ? [extra] : [];
  return [...plain.slice(0, UPPER), ...(bonus_from ? [bonus] : []), ...plain.slice(UPPER), ...extras];
}

function cell(line, seat, { turn }) {
  const isLast = turn?.last?.player === seat.id && turn.last.box === line.box;
  const sign = seat.signs[line.box];
  const classes = [line.kind, isLast && "latest", sign && "marked", turn?.player.id === seat.id && "up"];
  return coloured(make("td", classes.filter(Boolean).join(" "), make("span", "", line.of(seat), sign && make("sup", "", sign))), seat);
}

function total(tag, seat) {
  const element = make(tag, "total", make("div", isTv ? "fit" : "", make("b", "", seat.total)));
  element.dataset.player = seat.id;
  return element;
}

const place = (seat, seats) =>
  make("span", seat.place === 1 && seats.some((other) => other.place > 1) ? "place first" : "place", seat.place);
const hasChances = (seats) => seats.some((seat) => seat.chance !== null);

function inColumns(board) {
  const { seats } = board;
  const head = seats.map((seat) => make("th", "", badge(seat), name(seat)));
  return [
    make("tr", "head", make("th", ""), ...head),
    ...lines(board).map((line) =>
      make("tr", line.kind, make("th", "", line.label), ...seats.map((seat) => cell(line, seat, board))),
    ),
    make("tr", "grand", make("th", "", _("Total")), ...seats.map((seat) => make("td", "", seat.total))),
  ];
}

function inRows(board) {
  const { seats, turn } = board;
  const all = lines(board);
  const head = all.map((line) => {
    const label = make("th", line.kind, line.picture ? face(line.picture) : line.short ?? line.label);
    if (line.box) label.dataset.box = line.box;
    return label;
  });
  const chances = hasChances(seats);
  const row = (seat) =>
    make(
      "tr",
      turn?.player.id === seat.id ? "up" : "",
      make("th", "", make("div", "", place(seat, seats), badge(seat), make("div", "fit", name(seat)))),
      ...all.map((line) => cell(line, seat, board)),
      total("td", seat),
      chances && make("td", "chance", `${seat.chance}%`),
    );
  return [
    make("tr", "head", make("th", ""), ...head, make("th", "total", _("Total")), chances && make("th", "chance", pgettext("the chance to win, in two lines of at most 6 letters", "To win"))),
    ...seats.map((seat) => coloured(row(seat), seat)),
  ];
}

function standings({ seats, turn }) {
  const line = (seat) =>
    make(
      "li",
      turn?.player.id === seat.id ? "up" : "",
      place(seat, seats),
      badge(seat),
      make(
        "div",
        "about",
        name(seat),
        seat.members.length > 0 && make("small", "members", listed(seat.members)),
        hasChances(seats) && make("small", "chance", _("{percent}% to win", { percent: seat.chance })),
      ),
      total("span", seat),
    );
  return [...seats].sort((a, b) => a.place - b.place).map((seat) => coloured(line(seat), seat));
}

const more = (count) => ngettext("{count} more", "{count} more", count);
const heads = () => [...document.querySelectorAll("#sheet .head th")];

// Says how many cards lie out of sight on each side.
export function showCues() {
  const [labels, ...cards] = heads().map((head) => head.getBoundingClientRect());
  const edge = scroller.getBoundingClientRect().right;
  const earlier = cards.filter((card) => card.left < labels.right - 2).length;
  const later = cards.filter((card) => card.right > edge + 2).length;
  Object.assign(byId("earlier"), { hidden: isTv || !earlier, textContent: `‹ ${more(earlier)}` });
  Object.assign(byId("later"), { hidden: isTv || !later, textContent: `${more(later)} ›` });
}

function turnPage(direction) {
  const [labels, card] = heads().map((head) => head.getBoundingClientRect().width);
  const inSight = Math.max(1, Math.floor((scroller.clientWidth - labels) / card));
  scroller.scrollBy({ left: direction * inSight * card });
}

async function flyPoints({ player, points }, seats) {
  const goal = () => document.querySelector(`.total[data-player="${player}"] b`);
  if (!points || !goal()) return;
  const at = (element, scale) => {
    const box = element.getBoundingClientRect();
    return `translate(${box.x + box.width / 2}px, ${box.y + box.height / 2}px) translate(-50%, -50%) scale(${scale})`;
  };
  const flier = coloured(make("div", "flier", `+${points}`), seats.find((seat) => seat.id === player));
  const keyframes = [
    { transform: at(byId("throw"), 0.2), opacity: 0 },
    { transform: at(byId("throw"), 1), opacity: 1, offset: 0.18 },
    { transform: at(byId("throw"), 1), offset: 0.5, easing: "ease-in" },
    { transform: at(goal(), 0.25), opacity: 1 },
  ];
  document.body.append(flier);
  await move(flier, keyframes, { duration: 1300, easing: "linear" });
  flier.remove();
  if (goal()) move(goal(), { transform: ["scale(1.7)", "none"] }, { duration: 450 });
}

export function showCards(board, before) {
  const { seats, turn } = board;
  const shown = [seats, turn?.player, turn?.last, board.bonus_from];
  byId("legend").textContent = board.legend ?? "";
  byId("standings").hidden = isTv || !turn;
  byId("cards").hidden = isTv ? !turn : !seats.length;
  document.body.style.setProperty("--seats", seats.length);
  document.body.classList.toggle("crowd", seats.length > 4);
  redraw(byId("sheet"), shown, () => (isTv ? inRows(board) : inColumns(board)));
  redraw(byId("standings").lastChild, shown, () => (isTv ? [] : standings(board)));
  if (turn && before?.turn && turn.played === before.turn.played + 1) flyPoints(turn.last, seats);
}

scroller.addEventListener("scroll", showCues);
byId("earlier").addEventListener("click", () => turnPage(-1));
byId("later").addEventListener("click", () => turnPage(1));
