"""Turns a stream of frames into rests.

Reading a frame costs far more than finding motion in it. So motion decides when to read, and a roll costs
about three readings.
"""

from collections.abc import Callable
from dataclasses import replace
from statistics import median

from vision.area import Area, kit_size_in
from vision.arrays import Array, Picture
from vision.events import Rest, Status
from vision.reader import networks
from vision.reader.pipeline import Observation
from vision.reading import Die, Doubt, Reading
from vision.sources.base import Frame
from vision.tracking.association import Pairs, lies_as
from vision.tracking.incremental_reader import IncrementalReader
from vision.tracking.motion_detector import MotionDetector, MotionMasks
from vision.tracking.motion_history import MotionHistory
from vision.tracking.motion_state import ENDLESS_S, MOVES, PAUSING_HAND_S, MotionState
from vision.tracking.settling import MAX_READINGS, MAX_THROW_WAIT_S, STILL_S, Occlusion, PendingRest
from vision.tracking.tracker import BetweenRests, DiceTracker
from vision.tracking.viewport import Viewport

# Seconds on the source's clock.
FRAME_EVERY_S = 0.055  # in a faster video, a slow die would seem still from one frame to the next
DOZING_FRAME_EVERY_S = 0.19  # once nothing has moved for a while
READ_AGAIN_S = 0.15
IDLE_S, MAX_IDLE_S = 0.15, 1.2  # the wait doubles with each reading that turns out to be nothing
NOISY_EVERY_S = 5.0  # in case moving shade hid a whole throw
RETRY_EVERY_S, RETRIES = 0.5, 10

_LIES_BESIDE = 0.2  # top faces' worth of the thumbnail
_NEAR, _STAYED = 1.1, 0.3  # in die sides

# Where the basket is now, or None when it is gone.
Locator = Callable[[Picture], Area | None]


class Watcher:
    """Watches an area for dice. Give `watch` every frame, in order.

    It goes by the frames' own times and by no clock, so it gives the same results when it runs late.
    """

    def __init__(
        self, area: Area | None = None, locate: Locator | None = None, remembered: Rest | None = None
    ) -> None:
        self.area = area
        self.status = Status.MOVING
        self.reading = Reading()
        self.picture_read: Picture | None = None  # in which `reading` was made
        self._locate = locate
        self._expected: int | None = None
        self._tracker = DiceTracker(remembered)
        self._since = BetweenRests()
        self._reported = self.status, self.reading
        self._shape: tuple[int, ...] = ()
        self._pending: PendingRest | None = None
        self._motion: MotionState
        networks.load()  # or the first throw would wait for them

    def expect(self, count: int) -> None:
        """So many dice are in play from now on. Those that lie there keep their ids."""
        self._expected = count

    @property
    def in_play(self) -> int:
        """How many dice make a whole throw: the kit's size, until `expect` says otherwise."""
        return self._expected or kit_size_in(self.area)

    @property
    def is_tumbling(self) -> bool:
        """Whether dice have been thrown and are not yet reported. Those that a hand only gathers are not."""
        return bool(self._shape) and self._motion.is_tumbling

    @property
    def still_dice(self) -> tuple[Die, ...] | None:
        """The dice in the area, or None while anything there moves or someone may be hiding them."""
        return None if self.status in (Status.MOVING, Status.HAND) else self.reading.dice

    @property
    def _lying(self) -> list[Die]:
        return list(self._tracker.rest.basket.values())

    def _reset(self, frame: Frame) -> None:
        """Start afresh from this frame. Only the tracker, with the ids of the dice, is kept."""
        self._since.handled |= bool(self._shape) and self._motion.is_handled
        now_s = frame.at_s
        self._view = view = Viewport(frame.picture, self.area)
        first = view.thumbnail(frame.picture)
        self._detector, self._motion = MotionDetector(view, first), MotionState(view, now_s)
        self._reader, self._history = IncrementalReader(view, first, now_s), MotionHistory(view, first, now_s)
        self._pending = None
        self._is_due = True  # a reading is owed, whatever the thumbnails say
        self._is_located = False
        self._news_s = now_s  # when a rest was last told
        self._idle = self._retries = 0
        self._max_seen = 0  # dice in any reading since the last rest that had new ones
        self._shape = frame.picture.shape  # last, as the capture thread may ask `is_tumbling` at any moment

    def watch(self, frame: Frame) -> Rest | None:
        """Take the next frame, and return a rest if the dice have just settled anew."""
        if frame.picture.shape != self._shape or frame.cut or frame.at_s < self._motion.moved_s:
            self._reset(frame)
            self._since.cut |= frame.cut
            thumbnail = self._reader.thumbnail
        elif self._is_too_soon(frame):
            return None
        else:
            thumbnail = self._view.thumbnail(frame.picture)
        self._reader.frames.append(frame)
        masks = self._detector.take(thumbnail, frame.at_s)
        self._history.add(masks)
        self._motion.notice(masks, self._lying, self.in_play)
        if self._motion.is_moving(masks):
            self._show_motion(masks)
        if (pending := self._pending) and not self._reader.lie_still(masks):
            self._pending, self._is_due = None, True
            if self._is_snatched(pending, masks):
                return self._report(pending, masks, is_snatched=True)
        if self._may_read(masks):
            changed = self._detector.changes_since(self._reader.thumbnail)
            if self._wants_reading(masks, changed):
                self._read(masks, changed)
            elif not self._pending and not self._motion.is_inside(masks.body):
                self._motion.is_tumbling = False
                self.status, self.reading = self._reported
        if (pending := self._pending) and self._is_ready(pending, masks):
            return self._report(pending, masks)
        return None

    def _is_too_soon(self, frame: Frame) -> bool:
        """Whether to skip this frame, because it follows the last one too closely to be of use."""
        frames = self._reader.frames
        is_dozing = not (self._pending or self._is_due) and frame.at_s - self._motion.moved_s > ENDLESS_S
        every_s = DOZING_FRAME_EVERY_S if is_dozing else FRAME_EVERY_S
        return bool(frames) and 0 <= frame.at_s - frames[-1].at_s < every_s

    def _show_motion(self, masks: MotionMasks) -> None:
        """Say that something moves, and stop showing the dice that it moves over."""
        has_body = self._motion.is_inside(masks.body)
        if has_body or self._motion.has_rolled or self._motion.is_handled:
            self._idle = 0
        if self.status is not Status.NO_BASKET and self._idle < 2:
            self.status = Status.HAND if has_body else Status.MOVING
            still = [
                die for die in self.reading.dice if not (masks.moving & self._view.around([die], 0.4)).any()
            ]
            self.reading = replace(self.reading, dice=tuple(still))

    def _is_snatched(self, pending: PendingRest, masks: MotionMasks) -> bool:
        """Whether a hand has come for thrown dice that had stopped, before all about them was clear."""
        had_stopped = self._reader.frames[-2].at_s - pending.since_s >= STILL_S
        return pending.is_free and had_stopped and self._motion.reaches(masks, pending.new)

    def _may_read(self, masks: MotionMasks) -> bool:
        """Whether the dice could be lying still, so that a reading would not be wasted."""
        waited_s = masks.at_s - self._reader.at_s
        if not self._reader.has_read:
            return waited_s > 0  # the first reading is the slowest, so it does not wait for a throw
        if self._idle and waited_s < min(MAX_IDLE_S, IDLE_S * 2 ** min(self._idle - 1, 9)):
            return False
        if (
            self._pending
            and self._pending.is_free
            and self._pending.is_blocked
            and waited_s >= PAUSING_HAND_S
        ):
            return True  # whoever bends over a throw may uncover the rest of it, and never keep still
        if len(self._lying) < self.in_play and self._motion.is_lingering(masks, self._reader.at_s):
            return True  # dice that land at someone's feet cannot be told from that person by motion
        return self._motion.may_have_stopped(masks, self._reader.at_s)

    def _wants_another_reading(self, pending: PendingRest, masks: MotionMasks) -> bool:
        return pending.wants_another_reading(could_miss=masks.is_noisy or self._motion.is_endless(masks))

    def _wants_reading(self, masks: MotionMasks, changed: Array) -> bool:
        """Whether a reading could tell anything new. `changed` is what differs from the last one."""
        motion, pending, read_s = self._motion, self._pending, self._reader.at_s
        if pending and masks.at_s - read_s >= READ_AGAIN_S and self._wants_another_reading(pending, masks):
            return True
        if pending and pending.is_whole:
            return False
        has_body_moved = pending and pending.is_blocked and read_s <= motion.moved_s < masks.at_s
        if self._is_due or has_body_moved or motion.is_significant(changed, masks):
            self._retries = 0
            return True
        motion.has_rolled = False
        return not pending and self._is_worth_reading(masks, changed)

    def _is_worth_reading(self, masks: MotionMasks, changed: Array) -> bool:
        """Whether to read an area that seems just as it was: for keepers, a doubt, or moving shade."""
        view, waited_s = self._view, masks.at_s - self._reader.at_s
        is_short = len(self._lying) < self.in_play
        may_lie_beside = is_short and changed.any() and view.dice_in(masks.free) < MOVES
        if may_lie_beside:
            loose = changed & ~view.from_outside(changed | masks.body) & ~self._detector.uncovered()
            if view.dice_in(loose) >= _LIES_BESIDE:
                return True
        if self._reported[0] in (Status.UNSURE, Status.NO_BASKET) and waited_s > RETRY_EVERY_S:
            self._retries += 1
            if self._retries <= RETRIES:
                return True
        if not masks.is_noisy:
            return False
        is_unexplained = is_short and self._motion.moved_s > max(self._news_s, masks.at_s - ENDLESS_S)
        every_s = 2 * READ_AGAIN_S if is_unexplained else NOISY_EVERY_S
        return waited_s >= every_s or self._reader.has_lost_a_die()

    def _read(self, masks: MotionMasks, changed: Array) -> None:
        """Read the newest frame, and make it the pending rest."""
        sight = self._reader.read(self.area, masks, changed, self.in_play, is_throw=self._motion.is_tumbling)
        self._pending = pending = self._pending_rest(sight, masks, changed)
        self._is_due = self._motion.has_rolled = False
        has_more_dice = pending.is_thrown and len(sight.reading.dice) > len(self._lying)
        self._motion.is_tumbling = pending.is_free or has_more_dice
        self.reading, self.picture_read = sight.reading, pending.picture
        self._note_between_rests(pending, sight.reading)
        is_news = pending.new or pending.gone or len(self.reading.beside) != len(self._tracker.rest.beside)
        self._idle = 0 if is_news else self._idle + 1
        if pending.is_blocked:
            self.status = Status.HAND
            if not (self._motion.is_moving(masks) or sight.hand.any()):
                # A basket in a new place looks like a body.
                self._follow_basket(pending.picture, may_be_hidden=True)
        elif is_news and self.status is not Status.NO_BASKET:
            self.status = Status.MOVING

    def _pending_rest(self, sight: Observation, masks: MotionMasks, changed: Array) -> PendingRest:
        """Compare a new reading with the one before it and with the last rest."""
        motion, earlier, reading, lying = self._motion, self._pending, sight.reading, self._lying
        is_stirred = motion.is_moving(masks) or (masks.moving & self._view.around(reading.dice, 0.6)).any()
        is_plain = not (masks.is_noisy or is_stirred)
        since_s = motion.moved_s if is_plain else self._reader.still_since_s(masks, STILL_S)
        readings: tuple[Reading, ...] = (reading,)
        if earlier and earlier.has_the_places_of(reading):
            since_s = min(since_s, earlier.since_s)
            if earlier.is_whole or motion.is_moving(masks) or not motion.is_significant(changed, masks):
                readings = (*earlier.readings, reading)[-MAX_READINGS:]
        new = tuple(die for die in reading.dice if not self._tracker.is_undisturbed([die]))
        gone = tuple(old for old in lying if not any(old.distance(die) < _STAYED for die in reading.dice))
        self._max_seen = max(self._max_seen, len(reading.dice)) if new else 0
        is_thrown = bool(new) and len(reading.dice) == self._max_seen
        is_thrown = is_thrown and (len(reading.dice) > len(lying) or any(map(self._history.has_rolled, new)))
        occlusion = self._occlusion(sight, masks, new, gone)
        is_remnant = len(reading.dice) < min(self._max_seen, self.in_play)
        is_held = occlusion.touches_new and not all(map(self._history.has_rolled, new))
        return PendingRest(
            since_s,
            readings,
            self._reader.picture,
            masks,
            occlusion,
            new,
            gone,
            is_thrown,
            is_held,
            is_remnant,
            self.in_play,
        )

    def _occlusion(
        self, sight: Observation, masks: MotionMasks, new: tuple[Die, ...], gone: tuple[Die, ...]
    ) -> Occlusion:
        """Find whoever is in view of a reading, and which dice they touch or hide."""
        view, detector, lying, dice = self._view, self._detector, self._lying, sight.reading.dice
        body = detector.body_apart_from([*dice, *sight.reading.beside, *lying])
        if sight.hand.any():  # wood and cloth can pass for skin, but they were there before
            hand = view.placed(sight.hand, sight.survey.box)
            if (
                view.dice_in(hand & detector.changes_since_rest() & ~view.around([*dice, *lying], _NEAR))
                > 2 * MOVES
            ):
                body |= hand
        anyone = body | masks.reaching if self._motion.is_moving(masks) else body
        touches_new, touches_old = (bool((anyone & view.around(some, _NEAR)).any()) for some in (new, lying))
        hides_old = not (new or self._since.cut) and any(detector.is_hidden(die, lying) for die in gone)
        is_over = self._motion.is_inside(anyone) if self.area else touches_new or touches_old
        return Occlusion(body, is_over or hides_old, touches_new, touches_old, hides_old)

    def _note_between_rests(self, pending: PendingRest, reading: Reading) -> None:
        """Remember what a reading shows, even if it never becomes a rest."""
        since, occlusion = self._since, pending.occlusion
        since.handled |= occlusion.touches_old or occlusion.hides_old
        if pending.new:
            return
        since.beside_before = reading.beside
        if not occlusion.hides_old:
            since.lifted |= {key for key, old in self._tracker.rest.basket.items() if old in pending.gone}
        if not occlusion.is_in_the_way:
            since.fewest = min(since.fewest, len(reading.dice))
            # The tracker is not told of a dark or blurred view, and dice do not leave by themselves.
            since.handled |= bool(pending.gone and reading.picture_doubt)

    def _is_ready(self, pending: PendingRest, masks: MotionMasks) -> bool:
        """Whether the pending rest has lasted long enough to be reported."""
        motion, now_s, read_s = self._motion, masks.at_s, self._reader.at_s
        if now_s - pending.since_s < STILL_S or self._wants_another_reading(pending, masks):
            return False
        if pending.is_whole or (pending.is_free and now_s - pending.since_s >= MAX_THROW_WAIT_S):
            return True
        if not pending.is_blocked:
            if pending.is_thrown and motion.rolled_s <= read_s and now_s - pending.since_s >= PAUSING_HAND_S:
                return True  # whoever still moves is far from the dice
            if motion.is_endless(masks):
                return now_s == read_s
        if now_s - motion.moved_s < pending.calm_needed_s:
            return False
        return motion.moved_s <= read_s or not motion.is_significant(
            self._detector.changes_since(self._reader.thumbnail), masks
        )

    def _report(self, pending: PendingRest, masks: MotionMasks, *, is_snatched: bool = False) -> Rest | None:
        """Hand the pending rest to the tracker. Returns None if it holds nothing new."""
        self._pending, self._motion.is_tumbling, reading = None, False, pending.reading
        if pending.is_blocked and (is_snatched or masks.at_s - self._motion.moved_s < pending.calm_needed_s):
            reading = replace(reading, picture_doubt=Doubt.UNEXPLAINED)  # more dice may have been hidden
        if reading.picture_doubt in (Doubt.DARK, Doubt.BLURRED) and not pending.new:
            self._show(Status.UNSURE, reading)  # dice that cannot be seen have not gone
            return None
        if self._may_have_moved(reading) and not self._follow_basket(pending.picture):
            return None
        gone = self._vanished(reading)
        rest = self._tracker.update(reading, masks.at_s, self._between_rests(pending, gone), self.in_play)
        self._since, self._max_seen = BetweenRests(handled=is_snatched, beside_before=reading.beside), 0
        self._news_s = masks.at_s if rest else self._news_s
        self._motion.rest()
        self._detector.settle(pending.masks, pending.occlusion.body)
        self._history.begin(self._reader.thumbnail, self._reader.at_s, gone)
        reading = replace(reading, dice=tuple(self._lying))
        sure_status = Status.SETTLED if reading.dice else Status.EMPTY
        self._show(sure_status if reading.sure else Status.UNSURE, reading)
        if self.area and reading.sure and len(reading.dice) >= 3:
            size = median(die.size for die in reading.dice)
            self.area = replace(self.area, die_px=size, flat_dice=reading.dice)
        return rest

    def _show(self, status: Status, reading: Reading) -> None:
        self._reported = self.status, self.reading = status, reading

    def _vanished(self, reading: Reading) -> Pairs:
        """The dice of the last rest, in the area or beside it, in whose places this reading has none."""
        last, now = self._tracker.rest, (*reading.dice, *reading.beside)
        earlier = last.basket | last.beside
        return {key: old for key, old in earlier.items() if all(old.distance(die) >= _STAYED for die in now)}

    def _between_rests(self, pending: PendingRest, gone: Pairs) -> BetweenRests:
        """Gather what was seen since the last rest, including how the new dice came to their places."""
        history, last, reading = self._history, self._tracker.rest, pending.reading
        since = replace(self._since, handled=self._since.handled or self._motion.is_handled)
        new_beside = [
            die for die in reading.beside if all(old.distance(die) >= _STAYED for old in last.beside.values())
        ]
        new_inside = [die for die in reading.dice if not self._tracker.is_undisturbed([die])]  # as voted on
        put_down = [die for die in (*new_inside, *new_beside) if history.was_put_down(die)]
        since.put_down = history.origins(put_down, gone)
        if pending.new:
            before = [die for die in reading.beside if history.lay_before_the_throw(die, pending.new)]
            since.beside_before = [*since.beside_before, *before]
        shifted = (die for die in reading.dice if not any(lies_as(old, die) for old in self._lying))
        since.rolled = any(map(history.has_rolled, shifted))
        if since.handled and not (pending.new or gone):
            since.lifted |= {key for key, old in last.basket.items() if history.was_long_away(old)}
        if since.handled and pending.new:
            since.carried = history.were_carried(pending.new, pending.gone)
            since.struck = frozenset(key for key, old in gone.items() if history.was_struck(old, pending.new))
        return since

    def _may_have_moved(self, reading: Reading) -> bool:
        """Whether anything but dice has changed since the basket was last found."""
        if not self._is_located:
            return True
        dice = self._view.around([*reading.dice, *reading.beside, *self._lying], 1.5)
        return self._view.dice_in(self._detector.changes_since_rest() & ~dice) > _LIES_BESIDE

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
        self._reset(self._reader.frames[-1])
        return False
