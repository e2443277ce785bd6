// The scores and the cards: a column for each player on a phone, and a row for each on the TV.

import { badge, byId, coloured, face, isTv, listed, make, move, name, redraw, tally } from "./parts.js";
import { _, ngettext, pgettext } from "./words.js";

const FEW = 4; // players; more are a crowd
const MOST_LEADERS = 3; // who get gold, as in some games nearly everyone is level
// The latest rounds that the TV has room for, with a long name and a total of five digits.
const TV_ROUNDS = { underTheTurn: 8, besideIt: 2 };
// Yardzee's lines have headings that fit the TV's narrow columns. Any other line has its label.
const FACES = ["ones", "twos", "threes", "fours", "fives", "sixes"];
const SHORT = {
  three_of_a_kind: pgettext("two lines of at most 8 letters", "3 of a kind"),
  four_of_a_kind: pgettext("two lines of at most 8 letters", "4 of a kind"),
  full_house: pgettext("two lines of at most 8 letters", "Full house"),
  small_straight: pgettext("two lines of at most 8 letters", "Small straight"),
  large_straight: pgettext("two lines of at most 8 letters", "Large straight"),
  chance: pgettext("two lines of at most 8 letters", "Chance"),
  upper_bonus: pgettext("two lines of at most 8 letters", "Bonus"),
  yardzee_bonus: pgettext("two lines of at most 8 letters", "Yardzee bonus"),
};
const scroller = byId("scroller");

const isRound = (line) => line.key.startsWith("round_");

// The lines of a card, each with what a seat has in it. The upper total stands in for a bonus that is not yet won.
function lines({ lines: all, seats, bonus_from }) {
  const upper = bonus_from && all.find((line) => line.key === "upper");
  const bonus = (won, seat) => (Number(won) ? `+${won}` : make("span", "soft", `${upper.cells[seat.id]}/${bonus_from}`));
  const isBonus = (line) => upper && line.key === "upper_bonus";
  const isShown = (line) => line !== upper && (!line.is_sum || isBonus(line) || seats.some((seat) => line.cells[seat.id]));
  const tooEarly = isTv ? all.filter(isRound).slice(0, -(seats.length > FEW ? TV_ROUNDS.besideIt : TV_ROUNDS.underTheTurn)) : [];
  return all
    .filter((line) => isShown(line) && !tooEarly.includes(line))
    .map((line) => ({
      ...line,
      picture: FACES.indexOf(line.key) + 1,
      kind: line.is_sum ? "sum" : FACES.includes(line.key) ? "upper" : "lower",
      of: (seat) => (isBonus(line) ? bonus(line.cells[seat.id], seat) : line.cells[seat.id]),
    }));
}

function cell(line, seat, { turn }) {
  const isLast = turn?.last?.player === seat.id && turn.last.line === line.key;
  const sign = seat.signs[line.key];
  const classes = [line.kind, isLast && "latest", sign && "marked", turn?.player.id === seat.id && "up"];
  return coloured(make("td", classes.filter(Boolean).join(" "), make("span", "", line.of(seat), sign && make("sup", "", sign))), seat);
}

function total(tag, seat) {
  const element = make(tag, "total", make("div", isTv ? "fit" : "", tally(seat)));
  element.dataset.player = seat.id;
  return element;
}

function place(seat, seats) {
  const leaders = seats.filter((other) => other.place === 1).length;
  return make("span", seat.place === 1 && leaders < seats.length && leaders <= MOST_LEADERS ? "place first" : "place", seat.place);
}

const standing = (seat, turn) => (turn?.player.id === seat.id ? "up" : seat.is_out ? "out" : "");
const out = (seat) => seat.is_out && make("small", "is-out", pgettext("a player with no life left", "Out"));
const hasChances = (seats) => seats.some((seat) => seat.chance !== null);

function inColumns(board) {
  const { seats } = board;
  const head = seats.map((seat) => make("th", "", badge(seat), name(seat)));
  return [
    make("tr", "head", make("th", ""), ...head),
    ...lines(board).map((line) =>
      make("tr", line.kind, make("th", "", line.label), ...seats.map((seat) => cell(line, seat, board))),
    ),
    make("tr", "grand", make("th", "", board.total_label), ...seats.map((seat) => make("td", "", tally(seat)))),
  ];
}

function inRows(board) {
  const { seats, turn } = board;
  const all = lines(board);
  const head = all.map((line) => make("th", line.kind, line.picture ? face(line.picture) : SHORT[line.key] ?? line.label));
  const toCome = (tag) => all.every(isRound) && seats.length <= FEW && make(tag, ""); // takes the room of the rounds that are not yet played
  const chances = hasChances(seats);
  const row = (seat) =>
    make(
      "tr",
      standing(seat, turn),
      make("th", "", make("div", "", place(seat, seats), badge(seat), make("div", "fit", name(seat)), out(seat))),
      ...all.map((line) => cell(line, seat, board)),
      toCome("td"),
      total("td", seat),
      chances && make("td", "chance", `${seat.chance}%`),
    );
  return [
    make("tr", "head", make("th", ""), ...head, toCome("th"), make("th", "total", board.total_label), chances && make("th", "chance", pgettext("the chance to win, in two lines of at most 6 letters", "To win"))),
    ...seats.map((seat) => coloured(row(seat), seat)),
  ];
}

function standings({ seats, turn }) {
  const line = (seat) =>
    make(
      "li",
      standing(seat, turn),
      place(seat, seats),
      badge(seat),
      make(
        "div",
        "about",
        name(seat),
        seat.members.length > 0 && make("small", "members", listed(seat.members)),
        hasChances(seats) && make("small", "chance", _("{percent}% to win", { percent: seat.chance })),
      ),
      out(seat),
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
  if (points <= 0 || !goal()) return;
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
  const shown = [seats, board.lines, board.total_label, turn?.player, turn?.last, board.bonus_from];
  byId("legend").textContent = board.legend ?? "";
  byId("standings").hidden = isTv || !turn;
  byId("cards").hidden = isTv ? !turn : !seats.length || !board.lines.length;
  document.body.style.setProperty("--seats", seats.length);
  const [isCrowd, isByRounds] = [seats.length > FEW, board.lines.every(isRound)];
  document.body.classList.toggle("crowd", isCrowd && !isByRounds);
  document.body.classList.toggle("beside", isCrowd && isByRounds);
  document.body.classList.toggle("by-rounds", isByRounds);
  byId("sheet").style.setProperty("--digits", Math.max(3, ...seats.map((seat) => (seat.total_icon ? 4 : String(seat.total).length))));
  redraw(byId("sheet"), shown, () => (isTv ? inRows(board) : inColumns(board)));
  redraw(byId("standings").lastChild, shown, () => (isTv ? [] : standings(board)));
  if (turn && before?.turn && turn.played === before.turn.played + 1) flyPoints(turn.last, seats);
}

scroller.addEventListener("scroll", showCues);
byId("earlier").addEventListener("click", () => turnPage(-1));
byId("later").addEventListener("click", () => turnPage(1));
