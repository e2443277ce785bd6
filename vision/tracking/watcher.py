"""Frames over time to rests. Cheap motion decides when to read, so a roll costs about three readings."""

from collections.abc import Callable
from dataclasses import replace
from statistics import median

from vision.area import Area
from vision.arrays import Array, Picture
from vision.events import Rest, Status
from vision.reader import networks
from vision.reader.examining import Sight
from vision.reader.judging import KIT
from vision.reading import Die, Doubt, Reading
from vision.sources.base import Frame
from vision.tracking.activity import Activity, Stir
from vision.tracking.doings import ENDLESS_S, MOVES, PAUSING_HAND_S, Doings
from vision.tracking.looks import Looks
from vision.tracking.matching import Ledger, Meanwhile
from vision.tracking.pause import MOST_LOOKS, STILL_S, Company, Pause
from vision.tracking.trail import Trail
from vision.tracking.view import SmallView

# Seconds on the source's clock.
FRAME_EVERY_S = 0.055  # in a faster video, a slow die would seem still from one frame to the next
DOZING_FRAME_EVERY_S = 0.19  # once nothing has moved for a while
SECOND_LOOK_S = 0.15
IDLE_S, MOST_IDLE_S = 0.15, 1.2  # the wait doubles with each reading that turns out to be nothing
RESTLESS_EVERY_S = 5.0  # in case moving shade hid a whole throw
RETRY_EVERY_S, RETRIES = 0.5, 10

_LIES_BESIDE = 0.2  # top faces' worth of the small view
_NEAR, _STAYED = 1.1, 0.3  # in die sides

# Where the basket is now, or None when it is gone.
Locator = Callable[[Picture], Area | None]


class Watcher:
    """Give it every frame in order. It needs no clock but theirs, so it may run late."""

    def __init__(
        self, area: Area | None = None, locate: Locator | None = None, remembered: Rest | None = None
    ) -> None:
        self.area = area
        self.status = Status.MOVING
        self.reading = Reading()
        self.picture_read: Picture | None = None  # in which `reading` was made
        self._locate = locate
        self._ledger = Ledger(remembered)
        self._since = Meanwhile()
        self._told = self.status, self.reading
        self._shape: tuple[int, ...] = ()
        self._pause: Pause | None = None
        self._doings: Doings
        networks.load("face", "pips", "domino")  # or the first throw would wait for them

    @property
    def is_tumbling(self) -> bool:
        """Whether dice are being thrown. Those that a hand only gathers are not."""
        return bool(self._shape) and self._doings.is_tumbling

    @property
    def _lying(self) -> list[Die]:
        return list(self._ledger.rest.basket.values())

    def _aim(self, frame: Frame) -> None:
        """Start afresh from this frame, knowing only the ledger."""
        self._since.handled |= bool(self._shape) and self._doings.is_handled
        self._shape, now_s = frame.picture.shape, frame.at_s
        self._view = view = SmallView(frame.picture, self.area)
        first = view.glance(frame.picture)
        self._activity, self._doings = Activity(view, first), Doings(view, now_s)
        self._looks, self._trail = Looks(view, first, now_s), Trail(view, first, now_s)
        self._pause = None
        self._is_due = True  # a reading is owed, whatever the glances say
        self._is_located = False
        self._news_s = now_s  # when a rest was last told
        self._idle = self._retries = 0
        self._most_new = 0  # dice in any reading since the last rest that had new ones

    def watch(self, frame: Frame) -> Rest | None:
        """Take the next frame, and return a rest if the dice have just settled anew."""
        if frame.picture.shape != self._shape or frame.cut or frame.at_s < self._doings.moved_s:
            self._aim(frame)
            self._since.cut |= frame.cut
            glance = self._looks.glance
        elif self._is_too_soon(frame):
            return None
        else:
            glance = self._view.glance(frame.picture)
        self._looks.frames.append(frame)
        stir = self._activity.take(glance, frame.at_s)
        self._trail.add(stir)
        self._doings.notice(stir, self._lying)
        if self._doings.is_moving(stir):
            self._show_motion(stir)
        if (pause := self._pause) and not self._looks.lie_still(stir):
            self._pause, self._is_due = None, True
            if self._is_snatched(pause, stir):
                return self._tell(pause, stir, is_snatched=True)
        if self._may_read(stir):
            changed = self._activity.changes_since(self._looks.glance)
            if self._wants_reading(stir, changed):
                self._read(stir, changed)
            elif not self._pause and not self._doings.is_inside(stir.body):
                self._doings.is_tumbling = False
                self.status, self.reading = self._told
        if (pause := self._pause) and self._is_ready(pause, stir):
            return self._tell(pause, stir)
        return None

    def _is_too_soon(self, frame: Frame) -> bool:
        frames = self._looks.frames
        is_dozing = not (self._pause or self._is_due) and frame.at_s - self._doings.moved_s > ENDLESS_S
        every_s = DOZING_FRAME_EVERY_S if is_dozing else FRAME_EVERY_S
        return bool(frames) and 0 <= frame.at_s - frames[-1].at_s < every_s

    def _show_motion(self, stir: Stir) -> None:
        has_body = self._doings.is_inside(stir.body)
        if has_body or self._doings.has_rolled or self._doings.is_handled:
            self._idle = 0
        if self.status is not Status.NO_BASKET and self._idle < 2:
            self.status = Status.HAND if has_body else Status.MOVING
            still = [
                die for die in self.reading.dice if not (stir.moving & self._view.around([die], 0.4)).any()
            ]
            self.reading = replace(self.reading, dice=tuple(still))

    def _is_snatched(self, pause: Pause, stir: Stir) -> bool:
        """Whether a hand has come for thrown dice that had stopped, before all about them was clear."""
        had_stopped = self._looks.frames[-2].at_s - pause.since_s >= STILL_S
        return pause.is_free and had_stopped and self._doings.reaches(stir, pause.new)

    def _may_read(self, stir: Stir) -> bool:
        waited_s = stir.at_s - self._looks.at_s
        if not self._looks.has_read:
            return waited_s > 0  # the first reading is the slowest, so it does not wait for a throw
        if self._idle and waited_s < min(MOST_IDLE_S, IDLE_S * 2 ** min(self._idle - 1, 9)):
            return False
        if self._pause and self._pause.is_free and self._pause.is_held_up and waited_s >= PAUSING_HAND_S:
            return True  # whoever bends over a throw may uncover the rest of it, and never keep still
        return self._doings.may_have_stopped(stir, self._looks.at_s)

    def _wants_second_look(self, pause: Pause, stir: Stir) -> bool:
        return pause.wants_second_look(could_miss=stir.is_restless or self._doings.is_endless(stir))

    def _wants_reading(self, stir: Stir, changed: Array) -> bool:
        doings, pause, read_s = self._doings, self._pause, self._looks.at_s
        if pause and stir.at_s - read_s >= SECOND_LOOK_S and self._wants_second_look(pause, stir):
            return True
        if pause and pause.is_whole:
            return False
        has_company_moved = pause and pause.is_held_up and read_s <= doings.moved_s < stir.at_s
        if self._is_due or has_company_moved or doings.stirs(changed, stir):
            self._retries = 0
            return True
        doings.has_rolled = False
        return not pause and self._is_worth_a_look(stir, changed)

    def _is_worth_a_look(self, stir: Stir, changed: Array) -> bool:
        """The reasons to read an area that seems just as it was."""
        view, waited_s, is_short = self._view, stir.at_s - self._looks.at_s, len(self._lying) < KIT
        may_lie_beside = is_short and changed.any() and view.dice_in(stir.free) < MOVES
        if may_lie_beside and view.dice_in(changed & ~view.from_outside(changed | stir.body)) >= _LIES_BESIDE:
            return True
        if self._told[0] in (Status.UNSURE, Status.NO_BASKET) and waited_s > RETRY_EVERY_S:
            self._retries += 1
            if self._retries <= RETRIES:
                return True
        if not stir.is_restless:
            return False
        is_unexplained = is_short and self._doings.moved_s > max(self._news_s, stir.at_s - ENDLESS_S)
        every_s = 2 * SECOND_LOOK_S if is_unexplained else RESTLESS_EVERY_S
        return waited_s >= every_s or self._looks.has_lost_a_die()

    def _read(self, stir: Stir, changed: Array) -> None:
        sight = self._looks.read(self.area, stir, changed)
        self._pause = pause = self._paused(sight, stir, changed)
        self._is_due, self._doings.has_rolled, self._doings.is_tumbling = False, False, pause.is_free
        self.reading, self.picture_read = sight.reading, pause.picture
        self._note_glimpse(pause, sight.reading)
        is_news = pause.new or pause.gone or len(self.reading.beside) != len(self._ledger.rest.beside)
        self._idle = 0 if is_news else self._idle + 1
        if pause.is_held_up:
            self.status = Status.HAND
            if not (self._doings.is_moving(stir) or sight.hand.any()):
                self._follow_basket(pause.picture, may_be_hidden=True)  # in a new place, it looks like a body
        elif is_news and self.status is not Status.NO_BASKET:
            self.status = Status.MOVING

    def _paused(self, sight: Sight, stir: Stir, changed: Array) -> Pause:
        """What a new reading comes to, given the one before and the last rest."""
        doings, earlier, reading, lying = self._doings, self._pause, sight.reading, self._lying
        is_plain = not (stir.is_restless or doings.is_moving(stir))
        since_s = doings.moved_s if is_plain else self._looks.still_since_s(stir, STILL_S)
        readings: tuple[Reading, ...] = (reading,)
        if earlier and earlier.has_the_places_of(reading):
            since_s = min(since_s, earlier.since_s)
            if earlier.is_whole or doings.is_moving(stir) or not doings.stirs(changed, stir):
                readings = (*earlier.readings, reading)[-MOST_LOOKS:]
        new = tuple(die for die in reading.dice if not self._ledger.is_undisturbed([die]))
        gone = tuple(old for old in lying if not any(old.distance(die) < _STAYED for die in reading.dice))
        self._most_new = max(self._most_new, len(reading.dice)) if new else 0
        is_thrown = bool(new) and len(reading.dice) == self._most_new
        is_thrown = is_thrown and (len(reading.dice) > len(lying) or any(map(self._trail.has_rolled, new)))
        company = self._company(sight, stir, new, gone)
        is_remnant = len(reading.dice) < min(self._most_new, KIT)
        return Pause(since_s, readings, self._looks.picture, company, new, gone, is_thrown, is_remnant)

    def _company(self, sight: Sight, stir: Stir, new: tuple[Die, ...], gone: tuple[Die, ...]) -> Company:
        view, activity, lying, dice = self._view, self._activity, self._lying, sight.reading.dice
        body = activity.body_apart_from([*dice, *sight.reading.beside, *lying])
        if sight.hand.any():  # wood and cloth can pass for skin, but they were there before
            hand = view.placed(sight.hand, sight.survey.box)
            if (
                view.dice_in(hand & activity.changes_since_rest() & ~view.around([*dice, *lying], _NEAR))
                > 2 * MOVES
            ):
                body |= hand
        anyone = body | stir.reaching if self._doings.is_moving(stir) else body
        touches_new, touches_old = (bool((anyone & view.around(some, _NEAR)).any()) for some in (new, lying))
        hides_old = not (new or self._since.cut) and any(activity.is_hidden(die, lying) for die in gone)
        is_over = self._doings.is_inside(anyone) if self.area else touches_new or touches_old
        return Company(body, is_over or hides_old, touches_new, touches_old, hides_old)

    def _note_glimpse(self, pause: Pause, reading: Reading) -> None:
        since, company = self._since, pause.company
        since.handled |= company.touches_old or company.hides_old
        if pause.new:
            return
        since.beside_before = reading.beside
        if not company.is_in_the_way:
            since.fewest = min(since.fewest, len(reading.dice))
            # The ledger is not told of a dark or blurred view, and dice do not leave by themselves.
            since.handled |= bool(pause.gone and reading.picture_doubt)

    def _is_ready(self, pause: Pause, stir: Stir) -> bool:
        doings, now_s, read_s = self._doings, stir.at_s, self._looks.at_s
        if now_s - pause.since_s < STILL_S or self._wants_second_look(pause, stir):
            return False
        if pause.is_whole:
            return True
        if not pause.is_held_up:
            if pause.is_thrown and doings.rolled_s <= read_s and now_s - pause.since_s >= PAUSING_HAND_S:
                return True  # whoever still moves is far from the dice
            if doings.is_endless(stir):
                return now_s == read_s
        if now_s - doings.moved_s < pause.calm_needed_s:
            return False
        return doings.moved_s <= read_s or not doings.stirs(
            self._activity.changes_since(self._looks.glance), stir
        )

    def _tell(self, pause: Pause, stir: Stir, *, is_snatched: bool = False) -> Rest | None:
        self._pause, self._doings.is_tumbling, reading = None, False, pause.reading
        if is_snatched and pause.is_held_up:
            reading = replace(reading, picture_doubt=Doubt.UNEXPLAINED)  # more dice may have been hidden
        if reading.picture_doubt in (Doubt.DARK, Doubt.BLURRED) and not pause.new:
            self._show(Status.UNSURE, reading)  # dice that cannot be seen have not gone
            return None
        if self._may_have_moved(reading) and not self._follow_basket(pause.picture):
            return None
        rest = self._ledger.enter(reading, stir.at_s, self._meanwhile(pause))
        self._since, self._most_new = Meanwhile(handled=is_snatched, beside_before=reading.beside), 0
        self._news_s = stir.at_s if rest else self._news_s
        self._doings.rest()
        self._activity.settle(self._looks.glance, pause.company.body)
        self._trail.begin(self._looks.glance, self._looks.at_s)
        reading = replace(reading, dice=tuple(self._lying))
        sure_status = Status.SETTLED if reading.dice else Status.EMPTY
        self._show(sure_status if reading.sure else Status.UNSURE, reading)
        if self.area and reading.sure and len(reading.dice) >= 3:
            size = median(die.size for die in reading.dice)
            self.area = replace(self.area, die_px=size, flat_dice=reading.dice)
        return rest

    def _show(self, status: Status, reading: Reading) -> None:
        self._told = self.status, self.reading = status, reading

    def _meanwhile(self, pause: Pause) -> Meanwhile:
        """All that was seen since the last rest, with what the trail says of the dice that now lie here."""
        since = replace(self._since, handled=self._since.handled or self._doings.is_handled)
        if not pause.new:
            return since
        before = [die for die in pause.reading.beside if self._trail.lay_before_the_throw(die, pause.new)]
        carried = since.handled and self._trail.were_carried(pause.new, pause.gone)
        rolled = since.handled and any(map(self._trail.has_rolled, pause.new))
        return replace(since, beside_before=[*since.beside_before, *before], rolled=rolled, carried=carried)

    def _may_have_moved(self, reading: Reading) -> bool:
        """Whether anything but dice has changed since the basket was last found."""
        if not self._is_located:
            return True
        dice = self._view.around([*reading.dice, *reading.beside, *self._lying], 1.5)
        return self._view.dice_in(self._activity.changes_since_rest() & ~dice) > _LIES_BESIDE

    def _follow_basket(self, picture: Picture, *, may_be_hidden: bool = False) -> bool:
        """Whether the basket is where it was. If it has moved, the picture is read again."""
        if self._locate is None or self.area is None:
            return True
        area = self._locate(picture)
        self._is_located = area is not None
        if area is None:
            if not may_be_hidden:
                self._since.handled = True
                self._show(Status.NO_BASKET, self.reading)
            return False
        if area.outline == self.area.outline:
            return True
        self.area, self.status = replace(area, die_px=self.area.die_px, kit=self.area.kit), Status.MOVING
        self._aim(self._looks.frames[-1])
        return False
