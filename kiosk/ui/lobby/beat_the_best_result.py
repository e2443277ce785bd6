"""The end of Beat the best: the score, its true place, and a name for the board if one is wanted."""

from dataclasses import dataclass, replace

from kiosk.game.actions import Format, Player
from kiosk.game.dice import Dice
from kiosk.game.yardzee.boxes import Box
from kiosk.language.catalogue import _, later
from kiosk.presentation.phrases import leaderboard_title
from kiosk.presentation.scorecard import legend_of
from kiosk.presentation.true_place import to_beat, true_place
from kiosk.session import commands
from kiosk.session.state import SessionState
from kiosk.ui.common.dialogs import confirm
from kiosk.ui.common.guest_picker import GuestPickerPage, guest_row
from kiosk.ui.common.host_gate import for_the_host
from kiosk.ui.common.keyboard import KeyboardPage
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.typed_name import with_typed_name
from kiosk.ui.common.views import Button, ListView, QrCard, Row, Style
from kiosk.ui.game_over.podium import keepsake_code
from kiosk.ui.lobby.beat_the_best import start_challenge
from kiosk.ui.party.tournament import way_on
from kiosk.ui.results.leaderboard import LeaderboardPage, standing_rows

_LEADERS_SHOWN = 5


def _may_sign(state: SessionState) -> bool:
    return state.history is not None and state.game.finished and state.game.is_nameless


def _sign(player: Player) -> TapAction:
    return commands.Sign(player), Go.HOME


def _sign_if_sure(player: Player, name: str) -> TapAction:
    """A slip in a list would give the score to someone else, and only the host could take it back."""
    words = _("This score goes on the board under that name.")
    return confirm(_("I am {name}", name=name), words, _sign(player), Style.MAIN)


class ChallengersNamePage(KeyboardPage):
    title = later("Your name")

    def applies(self, context: PageContext) -> bool:
        return _may_sign(context.state)

    def done(self, context: PageContext) -> TapAction:
        return with_typed_name(context.state.party, self.text, (), _sign)


class PickChallengerPage(GuestPickerPage):
    def applies(self, context: PageContext) -> bool:
        return _may_sign(context.state)

    def view(self, context: PageContext) -> ListView:
        party = context.state.party
        add = Button("add", _("Type my name"), Open(ChallengersNamePage()), Style.MAIN, icon="keyboard")
        return self.with_guests(
            ListView(_("Who are you?"), (), buttons=(add,)),
            party.recent,
            lambda guest: guest_row(party, guest, _sign_if_sure(party.as_player(guest), guest.shown)),
        )


@dataclass(frozen=True)
class ChallengeResultView:
    layout = "ChallengeResultScreen"

    title: str
    points: str
    box: str
    dice: Dice
    words: str
    is_a_feat: bool
    rows: tuple[Row, ...]
    sign: Button | None
    code: QrCard | None
    buttons: tuple[Button, ...]


def _board(state: SessionState, total: int) -> tuple[Row, ...]:
    """The leaders, and under them the player's own line if it is not among them."""
    game, see_all = state.game, Open(LeaderboardPage(board=Format(1)))
    standings = to_beat(state.party, None, 1)
    rows = [replace(row, note="", cells=row.cells[:1], action=see_all) for row in standing_rows(standings)]
    if game.is_nameless:
        line = sum(standing.best >= total for standing in standings)
        place = 1 + sum(standing.best > total for standing in standings)
        # Those whom the score would pass are numbered as they would be with it on the board.
        rows[line:] = (
            replace(row, lead=str(int(row.lead) + 1), is_winning=False, is_lit=False) for row in rows[line:]
        )
        rows.insert(line, Row("you", _("You"), _("Not on the board yet"), str(place), cells=(str(total),)))
    else:
        names = [standing.name for standing in standings]
        line = names.index(game.names[0]) if game.names[0] in names else len(names)
    own = [replace(row, is_lit=True, is_winning=False) for row in rows[line : line + 1]]
    others = _LEADERS_SHOWN - 1
    heading = Row("heading", leaderboard_title(Format(1)), is_heading=True)
    return heading, *rows[: min(line, others)], *own, *rows[line + 1 : others + 1]


def _asking_first(button: Button) -> Button:
    words = _("This is the best score today. With no name, it stays off the board.")
    assert button.action
    return replace(button, action=confirm(_("Go on with no name"), words, button.action))


def _buttons(context: PageContext, *, is_a_feat: bool) -> tuple[Button, ...]:
    """A tournament that waits is one tap away."""
    is_nameless = context.state.game.is_nameless
    ways_on = [Button("rematch", _("Play again"), start_challenge(context), note=_("or the next player"))]
    if start := way_on(context):
        ways_on.append(replace(start, style=Style.PLAIN))
    ways_on.append(
        Button("finish", _("Done"), commands.PutAway(), Style.PLAIN if is_nameless else Style.MAIN)
    )
    if not is_nameless:
        return tuple(ways_on)
    return Button("undo", _("Undo"), commands.Undo()), *(
        map(_asking_first, ways_on) if is_a_feat else ways_on
    )


class ChallengeResultPage(Page):
    def view(self, context: PageContext) -> ChallengeResultView:
        state, game = context.state, context.state.game
        assert state.game_id is not None
        place, (fill,) = true_place(state.party, state.game_id, game), game.fills(0)
        assert place, "a game of one turn cannot be cut short"
        ask = Open(PickChallengerPage() if state.party.recent else ChallengersNamePage())
        sign = Button("sign", _("Put my name on the board"), ask, Style.MAIN, icon="pencil-simple")
        if game.marks(0) and place.place == 1:  # the board itself shows no marks
            sign = for_the_host(context.status, sign)
        return ChallengeResultView(
            _("Your score") if game.is_nameless else game.names[0],
            str(fill.points),
            f"{Box(fill.box).label}   {legend_of(game)}".strip(),
            fill.dice,
            place.words,
            place.is_a_feat,
            _board(state, fill.points),
            sign if game.is_nameless else None,
            None if game.is_nameless else keepsake_code(context),
            _buttons(context, is_a_feat=place.is_a_feat),
        )
