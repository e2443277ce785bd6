// The host's phone: the event's games, and fixing a box in any that has boxes.
import { about, row, select, send } from "./host_parts.js";
import { button, byId, make, name, redraw } from "./parts.js";
import { _ } from "./words.js";

const FACES = [1, 2, 3, 4, 5, 6].map((face) => [face, face]);

function box(amend, boxes, player, fill) {
  const change = { player: player.id, box: fill.box, new_box: fill.box, dice: [...fill.dice] };
  const save = button(_("Save"), () => amend(change));
  const changed = () => (save.hidden = false);
  const die = (face, n) => select(_("Die {number}", { number: n + 1 }), FACES, face, (value) => changed((change.dice[n] = value)));
  save.hidden = true;
  return row(
    select(_("Box"), boxes, fill.box, (value) => changed((change.new_box = value))),
    make("b", "about", fill.points, fill.sign),
    make("div", "", ...fill.dice.map(die)),
    save,
  );
}

async function openGame(game) {
  const cards = await send("LoadGame", { number: game.number });
  if (!cards) return;
  const amend = async (change) => (await send("AmendOld", { game: game.number, change })) && openGame(game);
  const takeBack = cards.can_take_back && button(_("Undo the last fix"), () => amend(null), "quiet");
  const card = (player) => [make("h3", "", name(player), `: ${player.total}`), ...player.fills.map((fill) => box(amend, cards.boxes, player, fill))];
  const close = button(_("Close"), () => byId("cards").replaceChildren(), "quiet");
  byId("cards").replaceChildren(row(about({ name: game.title }, _("A fixed box is marked for all to see.")), close, takeBack), ...cards.players.flatMap(card));
  byId("cards").scrollIntoView();
}

export function showResults({ games, playing }) {
  const scores = (game) => game.scores?.map((card) => `${card.name} ${card.total}`).join(", ") ?? _("Being played");
  const line = (game) => row(about({ name: game.title }, [game.about, scores(game)].filter(Boolean).join(" · ")), game.has_boxes && button(_("Fix"), () => openGame(game), "quiet"));
  const all = playing ? [{ number: playing.number, title: playing.title, about: playing.about, has_boxes: playing.has_boxes }, ...games] : games;
  redraw(byId("games"), all, () => (all.length ? all.map(line) : [make("p", "nothing", _("No game has finished yet."))]));
}
