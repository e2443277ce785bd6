"""Turns what a player asks for into an action, or refuses with the reason."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kiosk.game import actions
from kiosk.game.actions import YARDZEE, Player, Roll, Stage
from kiosk.game.dice import DICE, check_dice
from kiosk.game.kinds import GUIDES
from kiosk.game.state import Game, Turn
from kiosk.game.yardzee.boxes import FULL_GAME, Rules
from kiosk.refusals import Refusal, RuleError

MAX_PLAYERS = 12
MAX_NAME_LENGTH = 20
_MAX_CODE_POINTS = 3  # code points a letter: Thai puts a vowel and a tone on one
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Hindi
_BLANKS = re.compile(
    "[\u115f\u1160\u2800\u3164\uffa0\U0001d159]"
)  # count as letters or signs, and show nothing
TEAMS_ABOVE = 6
SECONDS_A_TURN = 45  # a guess at big dice and small talk
_ROUNDED_FROM_MINUTES = 15


def minutes_for(turns: int) -> int:
    """Roughly how long this many turns take, counted over all players."""
    minutes = turns * SECONDS_A_TURN / 60
    return math.ceil(minutes) if minutes < _ROUNDED_FROM_MINUTES else 5 * round(minutes / 5)


def count_letters(text: str) -> int:
    """Only those that take room: marks above and below a letter are free."""
    return sum(unicodedata.category(letter) not in ("Mn", "Cf") for letter in text)


def clean_name(name: str) -> str:
    spaced = " ".join(_BLANKS.sub(" ", unicodedata.normalize("NFC", name)).split())
    kept = (letter for letter in spaced if unicodedata.category(letter)[0] != "C" or letter in _JOINERS)
    name = "".join(kept).lstrip(" " + _JOINERS).rstrip()
    if not any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
        raise RuleError(Refusal.NAME_IS_EMPTY)
    if count_letters(name) > MAX_NAME_LENGTH or len(name) > _MAX_CODE_POINTS * MAX_NAME_LENGTH:
        raise RuleError(Refusal.NAME_TOO_LONG, limit=MAX_NAME_LENGTH)
    return name


def _seated(who: str | Player, number: int) -> Player:
    return Player(number, clean_name(who)) if isinstance(who, str) else replace(who, id=number)


def _check_once_each(players: Sequence[Player]) -> None:
    guests = [player.guest for player in players]
    for player in players:
        if player.guest and guests.count(player.guest) > 1:
            raise RuleError(Refusal.ALREADY_IN_GAME, name=player.name)


def start(
    who: Sequence[str | Player],
    rules: Rules = Rules.BACKYARD,
    starter: int = 0,
    length: int = FULL_GAME,
    stage: Stage | None = None,
    tournament: str = "",
    heat: int = 0,
    *,
    kind: str = YARDZEE,
    hand_size: int = DICE,
) -> actions.Started:
    """Players are numbered by their seats. A bare name is someone who is on no guest list."""
    game = GUIDES[kind].rules
    if length not in game.lengths or hand_size not in game.hand_sizes:
        raise RuleError(Refusal.BAD_GAME_LENGTH)
    if not game.min_players <= len(who) <= MAX_PLAYERS:
        raise RuleError(Refusal.BAD_PLAYER_COUNT, least=game.min_players, limit=MAX_PLAYERS)
    if starter not in range(len(who)):
        raise RuleError(Refusal.BAD_STARTER)
    players = tuple(_seated(each, seat) for seat, each in enumerate(who))
    _check_once_each(players)
    if all(player.level for player in players):
        raise RuleError(Refusal.ONLY_COMPUTERS)
    return actions.Started(
        players, rules, rules.bonus_from, starter, length, stage, tournament, heat, kind, hand_size
    )


def _check_slot(game: Game, slot: int) -> None:
    if slot not in range(game.hand_size):
        raise RuleError(Refusal.NO_SUCH_DIE, count=game.hand_size)


def _check_in_play(game: Game) -> None:
    if game.over:
        raise RuleError(Refusal.GAME_OVER)


def check_may_roll(game: Game) -> None:
    """With the dice that are held now."""
    if not game.rolls_left:
        raise game.broken_rule or RuleError(Refusal.NO_ROLLS_LEFT)
    if game.turn.roll and (fault := game.keep_fault(game.turn.roll, game.keepers)):
        raise fault


def enter_roll(game: Game, dice: Sequence[int], *, instead: bool = False) -> actions.Rolled:
    """A hand entered by touch, as the next roll or `instead` of the last."""
    _check_in_play(game)
    turn, hand = game.turn, check_dice(dice, game.hand_size)
    number = max(1, len(turn.rolls)) if instead else len(turn.rolls) + 1
    if not instead:
        check_may_roll(game)
    held = turn.roll.kept if instead and turn.roll else game.keepers
    kept = tuple(slot for slot in held if number > 1 and hand[slot] == turn.rolls[number - 2].dice[slot])
    if number > 1 and (fault := game.keep_fault(turn.rolls[number - 2], kept)):
        raise fault
    ids = tuple(turn.roll.ids[slot] if turn.roll and slot in kept else None for slot in range(game.hand_size))
    return actions.Rolled(number, Roll(hand, kept, by_touch=True, ids=ids))


def hold(game: Game, slots: Iterable[int]) -> actions.Held:
    """Hold just these dice, and any that have to stay."""
    roll, held = game.hand, tuple(sorted({*slots, *game.set_aside}))
    for slot in held:
        _check_slot(game, slot)
    if not game.rolls_left:
        raise RuleError(Refusal.NO_ROLLS_LEFT)
    if held != game.set_aside and (fault := game.keep_fault(roll, held)):
        raise fault
    return actions.Held(held, by_touch=True)


def accept_throw(game: Game) -> actions.Rolled:
    """A throw that came before its turn began does count."""
    roll = game.turn.roll
    if roll is None or not roll.offered:
        raise RuleError(Refusal.NO_THROW_OFFERED)
    return actions.Rolled(1, replace(roll, offered=False))


def mend(game: Game, slot: int, value: int) -> actions.Mended:
    _check_slot(game, slot)
    check_dice((value, *game.hand.dice[1:]), game.hand_size)
    return actions.Mended(slot, value)


def no_roll(game: Game) -> actions.Unrolled:
    _check_in_play(game)
    if game.turn.roll is None:
        raise RuleError(Refusal.NO_ROLL_YET)
    return actions.Unrolled(len(game.turn.rolls) - (game.turn.waiting is None))


def can_pass_on(game: Game) -> bool:
    """Whether the last roll may really have been the next player's first."""
    turn = game.turn
    rethrown = len(turn.rolls) > 1 and not turn.rolls[-1].kept and not turn.rolls[-1].by_touch
    following = None if game.over else game.next_player()
    return rethrown and turn.waiting is None and following is not None and not game.player(following).level


def may_be_ended_by_the_next_player(game: Game) -> bool:
    """Whether the roll that leaves no choice is of all the dice, which may have been handed on."""
    return game.must_end and can_pass_on(game)


def pass_on(game: Game) -> actions.PassedOn:
    if not can_pass_on(game):
        raise RuleError(Refusal.NOT_A_FULL_THROW)
    roll = replace(game.hand, maybe_kept=())
    # Nobody's turn is lost on another's word, so a roll that would end it is only offered.
    is_offered = replace(game, turn=Turn((roll,))).must_end
    return actions.PassedOn(replace(roll, offered=is_offered), len(game.turn.rolls) - 1)


def score(game: Game, box: str = "") -> actions.Scored:
    """End the turn."""
    if game.hand and not game.has_sure_hand:
        raise RuleError(Refusal.QUESTION_OPEN)
    fill = game.fill_for(box)
    return actions.Scored(game.up, fill, game.next_player(fill))


def can_reopen(game: Game) -> bool:
    """Whether a person's turn has just ended by itself. The next one may have begun."""
    if game.abandoned or not game.played or game.current in game.skipped:
        return False
    last = game.played[-1]
    return last.is_automatic and last.player in game.active and not game.player(last.player).level


def reopen(game: Game) -> actions.Reopened:
    if not can_reopen(game):
        raise RuleError(Refusal.NOTHING_TO_UNDO)
    return actions.Reopened()


def join(game: Game, who: str | Player, seat: int | None = None) -> actions.Joined:
    """A latecomer stands last, unless given a seat."""
    _check_in_play(game)
    if game.stage in (Stage.FINAL, Stage.PLAY_OFF):
        raise RuleError(Refusal.TOO_LATE_TO_JOIN)
    if len(game.players) >= (limit := 1 if game.is_challenge else MAX_PLAYERS):
        raise RuleError(Refusal.TOO_MANY_PLAYERS, limit=limit)
    if seat is not None and not 0 <= seat <= len(game.players):
        raise RuleError(Refusal.NO_SUCH_SEAT)
    newcomer = _seated(who, max(player.id for player in game.players) + 1)
    _check_once_each((*game.players, newcomer))
    if badges := [player.badge for player in game.players if player.badge is not None]:
        newcomer = replace(newcomer, badge=max(badges) + 1)
    return actions.Joined(newcomer, len(game.players) if seat is None else seat)


def sign(game: Game, who: Player) -> actions.Signed:
    """A passer-by puts a name to their finished game, once."""
    if not game.is_nameless:
        raise RuleError(Refusal.GAME_OVER)
    if not game.finished:
        raise RuleError(Refusal.GAME_IN_PLAY)
    return actions.Signed(replace(who, id=game.players[0].id, name=clean_name(who.name)))


def reseat(game: Game, player: int, seat: int) -> actions.Reseated:
    """Move one player to another place in the order."""
    _check_in_play(game)
    others = [each.id for each in game.players if each.id != player]
    if len(others) == len(game.players) or not 0 <= seat <= len(others):
        raise RuleError(Refusal.NO_SUCH_SEAT)
    return actions.Reseated((*others[:seat], player, *others[seat:]))


def call_last_round(game: Game) -> actions.LastRoundCalled:
    """The last is the furthest that anyone has begun, so that all have as many turns."""
    _check_in_play(game)
    last = max(game.round, game.rounds_played)
    if 0 < game.rounds <= last:
        raise RuleError(Refusal.ALREADY_LAST_ROUND)
    return actions.LastRoundCalled(last)


def skip(game: Game) -> actions.Skipped:
    player = game.up
    following = game.still_to_play(player)[0]
    if following == player:
        raise RuleError(Refusal.NOBODY_TO_SKIP_TO)
    return actions.Skipped(player, following)


def drop(game: Game, player: int) -> actions.Dropped:
    current = game.up
    if player not in game.active:
        raise RuleError(Refusal.NOT_IN_GAME)
    if all(other == player or game.player(other).level for other in game.active):
        raise RuleError(Refusal.LAST_PLAYER)
    after = replace(game, dropped=game.dropped | {player})
    following = current if after.has_a_turn_left(current) else next(iter(after.still_to_play(current)), None)
    return actions.Dropped(player, following)


def bring_back(game: Game, player: int) -> actions.CameBack:
    _check_in_play(game)
    if player not in game.dropped:
        raise RuleError(Refusal.HAS_NOT_LEFT)
    return actions.CameBack(player)


def abandon(game: Game) -> actions.Abandoned:
    _check_in_play(game)
    return actions.Abandoned()
