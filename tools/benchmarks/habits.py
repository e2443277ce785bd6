"""python -m tools.benchmarks.habits [--pictures] [--games N]: whole games with every habit mixed.

The guests answer questions truthfully, but never check the screen unasked. So any box
scored on other dice than those really thrown is silently wrong.
"""

import argparse
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from kiosk.advice.hints import rough_boxes
from kiosk.following.follower import Question
from kiosk.game.boxes import DICE, ROLLS
from tools.lawn import Lawn, SketchedLawn
from vision.simulation.backyard import Backyard, garden
from vision.simulation.dice import random_look
from vision.simulation.light import random_light
from vision.simulation.scene import Scene
from vision.simulation.surfaces import Surface
from vision.simulation.variety import random_basket

_STYLES = ("leave", "leave", "leave", "aside", "aside", "unseen", "turned", "tap")


class Party:
    def __init__(self, lawn: Lawn | SketchedLawn, seed: int, tally: Counter[str]) -> None:
        self.lawn, self.yard, self.tally = lawn, lawn.yard, tally
        self.rng = np.random.default_rng([seed, 7])
        self.hand: list[int] = []
        self.kept: list[int] = []
        self._thrown: list[int] = []

    def _chance(self, of: float) -> bool:
        return bool(self.rng.random() < of)

    def _throw(self, count: int) -> None:
        yard, values = self.yard, self.rng.integers(1, 7, count).tolist()
        self._thrown, self.hand = values, sorted(self.kept + values)
        if count > 1 and self._chance(0.15):  # big dice, small hands
            for start in range(0, count, 2 if count > 2 else 1):
                yard.throw(*values[start : start + (2 if count > 2 else 1)])
        elif count > 1 and self._chance(0.04):
            before = list(yard.beside)
            yard.throw(*values[1:], bouncing=1)
            yard.pick_up([cube for cube in yard.beside if cube not in before])
            yard.throw(values[0])
        elif self._chance(0.03):
            leaner = yard.throw(*values[1:], int(self.rng.integers(1, 7)), leaning=1)[-1]
            yard.pick_up([leaner])
            yard.throw(values[0])
        elif yard.dice and self._chance(0.03):
            struck = yard.dice[0]
            yard.throw(*values, knocking=(struck, struck.value % 6 + 1))
        else:
            yard.throw(*values)
        self.tally["rolls"] += 1

    def _distract(self) -> None:
        yard, luck = self.yard, self.rng.random()
        if luck < 0.03:
            yard.take_nothing()
        elif luck < 0.06 and yard.dice:
            yard.nudge(yard.dice[0])
        elif luck < 0.08:
            yard.cloud()
        elif luck < 0.10:
            yard.passer_by()
        elif luck < 0.11:
            x, y = np.subtract(garden().view.centre, yard.rig.view.centre) + self.rng.uniform(-14, 14, 2)
            yard.knock_camera(x, y)

    def _answer(self, excuse: str | None = None) -> None:
        """Answer whatever is asked. `excuse` names a question that could not have been avoided."""
        lawn, controller = self.lawn, self.lawn.controller
        lawn.look()
        asked: set[str] = set()
        for _ in range(8):
            prompt, roll = lawn.prompt, controller.game.turn.roll
            keys, kept = [choice.key for choice in prompt.choices], f"kept:{''.join(map(str, self.kept))}"
            if prompt.slot is not None and roll:
                sure = [v for slot, v in enumerate(roll.dice) if all(u.slot != slot for u in roll.unsure)]
                missing = list(Counter(self.hand) - Counter(sure)) or [roll.dice[prompt.slot]]
                key, kind = f"is:{missing[0]}", "a doubtful die"
            elif controller.follower.question:
                no_roll = excuse == "keepers put back" or controller.follower.question is Question.MOVED
                key = (
                    "answer:no_roll"
                    if no_roll
                    else "answer:same_roll"
                    if "answer:same_roll" in keys
                    else keys[0]
                )
                kind = excuse if no_roll and excuse else controller.follower.question.name.lower()
            elif "accept" in keys:
                key, kind = "accept", "a throw before the box"
            elif kept in keys or "no-more" in keys:
                key, kind = kept if kept in keys else "no-more", excuse or "keepers that lay in view"
            elif prompt.is_question or controller.follower.is_mid_roll:
                controller.enter_roll(self.hand, instead=not controller.game.turn.rolls_left)
                asked.add("no fitting answer")
                break
            else:
                break
            asked.add(kind)
            lawn.choose(key)
        self.tally.update(f"asked: {kind}" for kind in asked)

    def _keep(self, style: str) -> str | None:
        yard, controller = self.yard, self.lawn.controller
        commonest = max(self.hand, key=self.hand.count)
        self.kept = [v for v in self.hand if v == commonest or self._chance(0.15)][: DICE - 1] * self._chance(
            0.9
        )
        keepers = yard.showing(*self.kept)
        if style == "tap" and (roll := controller.game.turn.roll):
            wanted = Counter(self.kept)
            for slot, value in enumerate(roll.dice):
                wanted[value] -= 1
                for _ in range(1 if (wanted[value] >= 0) != (slot in controller.game.turn.held) else 2):
                    controller.hold(slot)
        if (
            style == "leave"
            and len(keepers) == len(self.kept)
            and sorted(d.value for d in yard.dice) == self.hand
        ):
            taken = [cube for cube in yard.dice if cube not in keepers]
            if len(taken) > 1 and self._chance(0.3):
                yard.pick_up([taken.pop()])
            yard.pick_up(taken)
            return None
        shown = [] if style in ("unseen", "tap") else list(self.kept)
        if style == "turned" and shown:
            shown[0] = next(face for face in range(1, 7) if face not in self.hand)
        yard.pick_up(aside=shown)
        in_view = sorted(die.value for die in yard.beside) == self.kept
        return None if in_view or style == "tap" else "keepers that it could not see"

    def _score(self, hand: list[int]) -> None:
        controller = self.lawn.controller
        if self.lawn.hand != hand:
            self.tally["SILENTLY WRONG"] += 1
            print("wrong:", hand, "shown as", controller.game.turn.rolls)
            controller.enter_roll(hand, instead=True)
        game = controller.game
        assert game.current is not None
        self.lawn.now += 1
        controller.score(rough_boxes(game.cards[game.current], tuple(hand))[0])
        self.tally["boxes"] += 1

    def _first_roll(self) -> None:
        self.kept = []
        if self.yard.dice and self._chance(0.04):
            self.yard.beside = []
            self.yard.tip_out(*(self.rng.uniform(-0.4, 0.4, 2) - self.yard.basket.centre))
        else:
            self.yard.pick_up()
        self._throw(DICE)

    def play(self) -> None:
        lawn, thrown_early = self.lawn, False
        while lawn.controller.is_playing:
            if not thrown_early:
                self._first_roll()
            self._answer()
            style, rolls = str(self.rng.choice(_STYLES)), 1
            while rolls < ROLLS and self._chance(0.85):
                self._distract()
                self._answer()
                excuse = self._keep(style)
                self._throw(DICE - len(self.kept))
                self._answer(excuse)
                rolls += 1
            self.tally["miscounted rolls"] += lawn.rolls != rolls
            if style == "aside" and self.yard.beside and self._chance(0.05):
                self.yard.put_back()
                self._answer("keepers put back")
            hand = self.hand
            thrown_early = len(lawn.controller.game.played) < 25 and self._chance(0.02)
            if thrown_early:
                self._first_roll()
                lawn.look()
                if "pass-on" in [choice.key for choice in lawn.prompt.choices]:
                    lawn.choose("pass-on")
            self._score(hand)


def unseen_rig(seed: int) -> Scene:
    """Random looks, from patterns whose seeds training never draws."""
    rng, rig = np.random.default_rng([seed, 99]), garden()
    basket = random_basket(rng)

    def unseen(surface: Surface) -> Surface:
        return replace(surface, seed=surface.seed + 5000)

    assert rig.basket
    basket = replace(
        rig.basket,
        floor=unseen(basket.floor),
        wall=unseen(basket.wall),
        rim=unseen(basket.rim),
        coiled_floor=basket.coiled_floor,
    )
    light = random_light(rng, ("sun", "dappled", "overcast", "string_lights")[seed % 4])
    return replace(rig, basket=basket, light=light)


def play_games(games: int, *, pictures: bool, first: int = 0) -> Counter[str]:
    tally: Counter[str] = Counter()
    for seed in range(first, first + games):
        look = random_look(np.random.default_rng([seed, 98]), wooden=True)
        lawn = (
            Lawn(Backyard(seed, unseen_rig(seed), look)) if pictures else SketchedLawn(Backyard(seed), seed)
        )
        Party(lawn, seed, tally).play()
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", action="store_true")
    parser.add_argument("--games", type=int)
    parser.add_argument("--first", type=int, default=0, help="the first game's seed")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    tally = play_games(
        options.games or (5 if options.pictures else 100), pictures=options.pictures, first=options.first
    )
    for name in sorted({*tally, "SILENTLY WRONG"}):
        print(f"{tally[name]:6}  {name}")
    asked = sum(
        count for name, count in tally.items() if name.startswith("asked") and "could not see" not in name
    )
    print(
        f"Questions, apart from unseen keepers: {asked} in {tally['rolls']} rolls "
        f"({asked / tally['rolls']:.2%})"
    )


if __name__ == "__main__":
    main()
