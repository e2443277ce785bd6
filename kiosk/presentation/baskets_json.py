"""The other baskets' part of the scoreboard page, and of the host's phone, as JSON values."""

from kiosk.cluster.status import ClusterStatus
from kiosk.game.actions import YARDZEE
from kiosk.game.feats import MomentKind
from kiosk.game.kinds import GUIDES
from kiosk.language.catalogue import _
from kiosk.party.actions import PartyBasket
from kiosk.presentation import baskets as words
from kiosk.presentation.badges import badge_of
from kiosk.presentation.party_json import Json
from kiosk.session.baskets import LiveGame
from kiosk.session.state import SessionState


def _player(score: words.LiveScore) -> Json:
    return {"id": score.player.id, "name": score.name} | vars(badge_of(score.player))


def _live(state: SessionState, game: LiveGame) -> Json:
    guide = GUIDES[game.kind]
    return {
        "title": words.title_of_live(state, game),
        "round": words.round_of_live(game),
        "up": game.up,
        "dice": list(game.dice),
        "scores": [
            _player(score)
            | {
                "total": score.total,
                "total_icon": guide.total_icon,
                "total_words": guide.total_words(score.total),
            }
            for score in words.scores_of(state, game)
        ],
    }


def other_baskets(state: SessionState) -> list[Json]:
    playing, final = state.baskets.in_play, words.final_elsewhere(state)
    return [
        vars(words.badge_of_basket(basket))
        | {
            "name": basket.name,
            "doing": words.doing_at(state, basket),
            "called": [guest.shown for guest in called.players]
            if (called := words.called_to(state, basket))
            else [],
            "game": _live(state, playing[basket.id]) if basket.id in playing else None,
            "has_the_final": final is not None and final[0] == basket,
        }
        for basket in state.party.baskets.values()
        if state.has_more_baskets and basket.id != state.baskets.own
    ]


def _highlights(state: SessionState, basket: PartyBasket, game: LiveGame) -> list[Json]:
    scores = {score.player.id: score for score in words.scores_of(state, game)}
    return [
        {
            "id": f"{basket.id[:6]} {each.id}",
            "kind": (MomentKind.YARDZEE if each.dice else MomentKind.WIN).value,
            "is_title": not each.dice,
            "is_elsewhere": True,
            "headline": _("YARDZEE!") if game.kind == YARDZEE else _("All alike!"),
            "words": _("{name}, at {basket}", name=scores[each.player].name, basket=basket.name),
            "player": _player(scores[each.player]),
            "dice": list(each.dice),
        }
        for each in game.highlights
    ]


def moments_elsewhere(state: SessionState) -> list[Json]:
    games = ((basket, state.baskets.others.get(basket.id)) for basket in state.party.baskets.values())
    return [moment for basket, game in games if game for moment in _highlights(state, basket, game)]


def baskets_for_the_host(state: SessionState, status: ClusterStatus) -> Json | None:
    """None unless this kiosk leads."""
    if (lead := status.lead) is None:
        return None
    return {
        "not_erased": words.not_erased_words(status.not_erased_at),
        "applicants": [
            {"id": each.basket, "title": title, "note": note, "fits": each.fits}
            for each in lead.applicants
            for title, note in [words.applicant_words(each)]
        ],
        "baskets": [
            {
                "id": basket.id,
                "name": basket.name,
                "colour": basket.colour,
                "badge": vars(words.badge_of_basket(basket)),
                "doing": words.doing_at(state, basket, lead),
                "is_lead": basket.id == state.baskets.own,
                "games": [
                    {"token": token, "title": title}
                    for token, title in words.games_to_take_back(state, basket).items()
                ],
            }
            for basket in lead.baskets
        ],
    }
