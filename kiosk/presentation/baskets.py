"""What is said of the baskets, in the same words on every kiosk, the TV and the host's phone."""

from collections.abc import Sequence
from dataclasses import dataclass

from kiosk.cluster.joining import Admission
from kiosk.cluster.status import Applicant, ClusterStatus, LeadStatus, MemberStatus
from kiosk.game.actions import Player, Stage
from kiosk.game.kinds import GUIDES
from kiosk.game.names import shown_in
from kiosk.language.catalogue import _, current_language, later
from kiosk.language.sentence import Sentence
from kiosk.party.actions import PartyBasket
from kiosk.party.draw import Fixture, stage_name
from kiosk.presentation.badges import Badge, event_colours
from kiosk.presentation.phrases import listed
from kiosk.session.baskets import LiveGame
from kiosk.session.state import SessionState

_SYMBOLS = {
    "green": "club", "blue": "anchor", "red": "heart", "orange": "sun",
    "purple": "moon", "pink": "flower", "teal": "diamond", "black": "star",
}  # fmt: skip
_TROUBLES = {
    Admission.REFUSED: later("The lead kiosk has turned this basket away, or removed it. It plays alone."),
    Admission.MISFIT: later("The lead kiosk has another version of Yardzee. Install the same on both."),
    Admission.NOT_LEADING: later("More baskets is off at the lead kiosk, so this basket plays alone."),
}
_ALONE = later("This basket is alone for now. Play on: it catches up by itself.")


@dataclass(frozen=True)
class LiveScore:
    player: Player
    name: str
    total: int


def badge_of_basket(basket: PartyBasket) -> Badge:
    return Badge(event_colours(basket.colour)[1], _SYMBOLS.get(basket.colour, "star"))


def own_basket(state: SessionState) -> PartyBasket | None:
    """None unless there are others to tell it from."""
    return state.party.baskets.get(state.baskets.own) if state.has_more_baskets else None


def colour_of_kiosk(state: SessionState) -> str:
    """Among several, each kiosk wears its basket's colour, by which guests find it."""
    return (own_basket(state) or state.party).colour


def games_elsewhere(state: SessionState) -> list[tuple[PartyBasket, LiveGame]]:
    playing = state.baskets.in_play
    return [(basket, playing[basket.id]) for basket in state.party.baskets.values() if basket.id in playing]


def final_elsewhere(state: SessionState) -> tuple[PartyBasket, LiveGame] | None:
    """Or a play-off, which is as well worth watching."""
    deciders = (each for each in games_elsewhere(state) if each[1].stage in (Stage.FINAL, Stage.PLAY_OFF))
    return next(deciders, None)


def title_of_live(state: SessionState, game: LiveGame) -> str:
    given = state.party.given.get(game.token)
    if game.stage is Stage.HEAT and given and given.number:
        return _("Heat {number}", number=given.number)
    if game.stage is Stage.FINAL:
        return _("The final")
    return stage_name(game.stage) if game.stage else _(GUIDES[game.kind].title)


def at_basket(game: str, basket: PartyBasket) -> str:
    # Translators: such as "Heat 2, at Basket 3". The host may have given the basket any name.
    return _("{game}, at {basket}", game=game, basket=basket.name)


def round_of_live(game: LiveGame) -> str:
    if game.rounds:
        return _("Round {number} of {count}", number=game.round, count=game.rounds)
    return _("Round {number}", number=game.round)


def scores_of(state: SessionState, game: LiveGame) -> list[LiveScore]:
    """Under the names that the players have here, the best first."""
    names = shown_in(current_language(), tuple(map(state.party.renamed, game.players)))
    scores = (
        LiveScore(each, names[each.id], total) for each, total in zip(game.players, game.totals, strict=True)
    )
    return sorted(scores, key=lambda score: -score.total)


def called_to(state: SessionState, basket: PartyBasket) -> Fixture | None:
    coming = state.live_draw.coming if state.live_draw else ()
    return next((fixture for fixture in coming if fixture.basket == basket.id), None)


def games_to_take_back(state: SessionState, basket: PartyBasket) -> dict[str, str]:
    """The title of each game that the basket was given and has not finished, by its token."""
    if (draw := state.live_draw) is None:
        return {}
    titles = {fixture.token: fixture.title for fixture in draw.coming if fixture.basket == basket.id}
    for game in (*draw.awaited, *draw.put_by):
        if game.basket == basket.id and game.token and game.stage:
            number = draw.heat_numbers.get(game.number)
            titles[game.token] = _("Heat {number}", number=number) if number else stage_name(game.stage)
    return titles


def doing_at(state: SessionState, basket: PartyBasket, lead: LeadStatus | None = None) -> str:
    """What a basket is doing, in a few words."""
    if lead and basket.id in lead.yet_to_join:
        return _("Has to join again")
    if not state.baskets.reaches(basket.id):
        return _("Out of reach")
    if basket.id in state.baskets.in_play or (basket.id == state.baskets.own and state.is_playing):
        return _("Playing")
    fixture = called_to(state, basket)
    return _("Up next: {game}", game=fixture.title) if fixture else _("Free")


def applicant_words(applicant: Applicant) -> tuple[str, str]:
    """Its title and its note."""
    title = _("Code {code}", code=applicant.code)
    if not applicant.fits:
        return title, _("It has another version of Yardzee")
    return title, _("{basket} asks to join again", basket=applicant.name) if applicant.name else _(
        "Asks to join"
    )


def not_erased_words(baskets: Sequence[PartyBasket]) -> str:
    names = [basket.name for basket in baskets]
    return _("An erased event is still at: {baskets}.", baskets=listed(names)) if names else ""


def member_words(state: SessionState, member: MemberStatus) -> str:
    """How a basket stands with its lead."""
    if not state.baskets.is_alone:
        own = own_basket(state)
        return _("This is {basket}, in the party.", basket=own.name) if own else _("Fetching the party\u2026")
    if member.admission in _TROUBLES:
        return Sentence(_TROUBLES[member.admission])
    if member.admission is Admission.WAITING:
        return Sentence(later("At the lead kiosk, let in the code {code}."), code=member.code)
    if member.has_the_party:
        return Sentence(_ALONE)
    return Sentence(later("Waiting for an answer from {address}."), address=member.address)


def cluster_warnings(state: SessionState, status: ClusterStatus, *, are_phones_on: bool) -> list[str]:
    if status.member:
        return [member_words(state, status.member)] if state.baskets.is_alone else []
    if status.lead is None:
        return []
    warnings: list[str] = (
        [] if are_phones_on else [Sentence(later("No basket can join or come back while Phones is off."))]
    )
    if away := [basket.name for basket in status.lead.baskets if not state.baskets.reaches(basket.id)]:
        warnings.append(Sentence(later("Out of reach: {baskets}."), baskets=listed(away)))
    for setting, baskets in (
        (later("PIN"), status.lead.without_pin),
        (later("Rules"), status.lead.with_other_rules),
        (later("First names only"), status.lead.with_full_names),
    ):
        if names := [basket.name for basket in status.lead.baskets if basket.id in baskets]:
            words = later("{setting}: this setting differs at {baskets}.")
            warnings.append(Sentence(words, setting=Sentence(setting), baskets=listed(names)))
    return warnings
