"""Works out what a command about the party leads to, without saving or showing anything."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import assert_never

from kiosk.game import moves as game_moves
from kiosk.game.actions import (
    COMPUTER,
    COMPUTER_NAMES,
    PASSER_BY,
    REMOVED,
    Format,
    Level,
    Player,
    Stage,
    Started,
)
from kiosk.game.moves import MAX_PLAYERS
from kiosk.game.yardzee.boxes import Rules
from kiosk.party import actions, moves, planning
from kiosk.party.actions import Action, Guest
from kiosk.party.draw import GOES, Draw, draw_of
from kiosk.party.state import Party
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands
from kiosk.session import party_commands as asked
from kiosk.session.state import SessionState
from kiosk.storage.records import new_id


def with_party(state: SessionState, party: Party) -> SessionState:
    """With the draw that follows from the party."""
    return replace(state, party=party, draw=draw_of(party, state.game_id if state.is_playing else None))


def _draw(state: SessionState) -> Draw:
    if state.live_draw is None:
        raise RuleError(Refusal.NO_TOURNAMENT)
    return state.live_draw


def _check_between_games(state: SessionState) -> None:
    if (state.is_playing and state.game.stage) or (state.live_draw and state.live_draw.awaited):
        raise RuleError(Refusal.STAGE_IN_PLAY)


def _check_not_playing(state: SessionState, *guests: str) -> None:
    for player in state.game.players if state.is_playing else ():
        if state.party.id_of(player.guest) in guests:
            raise RuleError(Refusal.GUEST_IS_PLAYING, name=player.name)
    for part in (part for game in state.live_draw.awaited for part in game.parts) if state.live_draw else ():
        if part.guest in guests:
            raise RuleError(Refusal.GUEST_IS_PLAYING, name=part.name)


def _check_no_heat_since(state: SessionState, step: actions.Move) -> None:
    """A team that is made or split must not give anyone a second heat."""
    party = state.party
    teams = [guest for guest in step.guests if guest.members] if isinstance(step, actions.Named) else []
    for team in [party.guests[step.team]] if isinstance(step, actions.Split) else teams:
        for member in party.members_of(team):
            _check_not_playing(state, member.id)
            moves.check_no_heat(party, member)


def _undo(state: SessionState) -> actions.PartyStepUndone:
    party = state.party
    if not party.steps:
        raise RuleError(Refusal.NOTHING_TO_UNDO)
    match step := party.steps[-1]:
        case actions.Planned(tournament) if any(game.tournament == tournament for game in party.games):
            raise RuleError(Refusal.TOURNAMENT_HAS_BEGUN)
        case actions.Named(guests):
            earlier = Party.from_actions(party.steps[:-1]).guests
            for team in (guest for guest in guests if guest.members and guest.id not in earlier):
                if party.last_game_of(team.id):
                    raise RuleError(Refusal.TEAM_HAS_PLAYED, name=team.shown)
        case actions.Removed(guest) if guest.startswith(REMOVED):
            raise RuleError(Refusal.REMOVAL_IS_FINAL)
        case actions.Split():
            _check_no_heat_since(state, step)
    return actions.PartyStepUndone()


def _redo(state: SessionState) -> actions.PartyStepRedone:
    """Games may have been played since the step was undone, so it is judged again."""
    if not state.party.undone:
        raise RuleError(Refusal.NOTHING_TO_REDO)
    match step := state.party.undone[-1]:
        case actions.Merged(guest, into):
            moves.merge(state.party, guest, into.id)
        case actions.Split(team):
            _check_not_playing(state, team)
            moves.split(state.party, team)
        case actions.Named():
            _check_no_heat_since(state, step)
        case actions.Ended():
            _check_between_games(state)
    return actions.PartyStepRedone()


def _move_to_heat(state: SessionState, guest: Guest, key: int | None) -> actions.MovedToHeat:
    coming, tournament = _draw(state).coming_heats, state.party.tournament
    own = next((heat for heat in coming if guest in heat.players), None)
    if own is None or tournament is None:
        raise RuleError(Refusal.NOT_WAITING_FOR_A_HEAT, name=guest.shown)
    if own.token and not state.baskets.reaches(own.basket):  # it may have begun there
        raise RuleError(Refusal.BASKET_OUT_OF_REACH)
    roomy = [heat for heat in coming if heat.key and len(heat.players) < MAX_PLAYERS]
    if key is None:
        later = [heat.key for heat in roomy if heat.number > own.number]
        return actions.MovedToHeat(guest.id, later[-1] if later else tournament.heats.new_key)
    if key not in (heat.key for heat in roomy):
        raise RuleError(Refusal.NO_SUCH_HEAT)
    return actions.MovedToHeat(guest.id, key)


def _take_back(draw: Draw, token: str) -> actions.TakenBack:
    elsewhere = (game.token for game in (*draw.awaited, *draw.put_by) if game.basket)
    if not token or token not in (*elsewhere, *(fixture.token for fixture in draw.coming)):
        raise RuleError(Refusal.CANNOT_TAKE_BACK)
    return actions.TakenBack(token)


def host(state: SessionState, command: asked.PartyCommand, lot: Random) -> Action | None:
    """Raises RuleError if the command cannot be carried out. None if there is nothing to do."""
    party = state.party
    match command:
        case asked.AddGuests(names, only_new):
            new = moves.not_yet_listed(party, names) if only_new else names
            return moves.add(party, new, new_id) if new else None
        case asked.RenameGuest(guest, name):
            return moves.rename(party, guest, name)
        case asked.MergeGuests(guest, into):
            return moves.merge(party, guest, into)
        case asked.RemoveGuest(guest):
            return moves.remove(party, guest)
        case asked.GoHome(guest):
            leaver = moves.guest_with(party, guest).id
            return actions.Left(leaver, party.last_game_of(leaver))
        case asked.CheckIn(guest):
            return actions.Arrived(moves.guest_with(party, guest).id)
        case asked.StartCheckIn():
            return moves.start_check_in(party)
        case asked.MoveToHeat(guest, key):
            return _move_to_heat(state, moves.guest_with(party, guest), key)
        case asked.PlayHeatNext(key):
            if not key or key not in (heat.key for heat in _draw(state).coming_heats):
                raise RuleError(Refusal.NO_SUCH_HEAT)
            return actions.HeatsReordered((key,))
        case asked.TakeBack(token):
            return _take_back(_draw(state), token)
        case asked.PauseTournament(is_paused):
            _draw(state)
            return actions.PauseSet(is_paused)
        case asked.FormTeam(members, name):
            if state.live_draw:
                _check_not_playing(state, *members)
            return moves.form_team(party, members, name, new_id)
        case asked.TeamUp(size):
            return moves.team_up(party, size, new_id, lot)
        case asked.SplitTeam(team):
            _check_not_playing(state, team)
            return moves.split(party, team)
        case asked.SignUp(phone, name):
            return moves.sign_up(party, phone, name)
        case asked.Admit(phones):
            return moves.admit(party, phones)
        case asked.TurnAway(phones):
            return moves.turn_away(party, phones)
        case asked.BeginTournament(plan):
            if party.is_in_a_tournament:
                raise RuleError(Refusal.TOURNAMENT_IS_ON)
            plan = replace(plan, baskets=party.basket_count)
            planning.check(plan, len(party.entrants), state.timing.pace)
            return moves.draw_heats(party, plan, new_id, lot)
        case asked.Shorten():
            if not (state.timetable and state.timetable.shorter):
                raise RuleError(Refusal.NOT_RUNNING_LATE)
            return actions.Replanned(state.timetable.shorter)
        case asked.CloseDropIn():
            if not _draw(state).is_open or len(_draw(state).table) < 2:
                raise RuleError(Refusal.TOO_FEW_FOR_A_FINAL)
            return actions.Closed()
        case asked.EndTournament():
            champion = _draw(state).champion
            _check_between_games(state)
            return actions.Ended(champion.id if champion else "")
        case asked.SetPicture(file):
            return actions.Pictured(file)
        case asked.SetColour(colour):
            return actions.Coloured(colour)
        case asked.UndoParty():
            return _undo(state)
        case asked.RedoParty():
            return _redo(state)
        case _:
            assert_never(command)


def counts_in_drop_in(state: SessionState, players: Sequence[Player], played: Format) -> bool:
    """While one is open, a game of its length counts if anyone in it has a go left.

    It does not if the computer, a passer-by with no name or a team's member is in it. Nor does it at a
    basket that is cut off, which cannot know how many goes anyone has had.
    """
    draw, party = state.live_draw, state.party
    if draw is None or not draw.is_open or draw.is_paused or played != Format(draw.plan.heat_turns):
        return False
    if state.baskets.is_alone and state.has_more_baskets:
        return False
    guests = [party.id_of(player.guest) for player in players]
    are_guests = not any(player.level or player.is_passer_by for player in players)
    is_open_to_them = are_guests and party.team_of.keys().isdisjoint(guests)
    return is_open_to_them and (not guests or any(draw.goes[guest] < GOES for guest in guests))


def _with_badges(party: Party, tournament: str, players: Sequence[Player]) -> tuple[Player, ...]:
    """They are handed out in the order in which guests first play, and kept until the final.

    Heats that are played side by side go by the draw, or their players would all have the same few.
    """
    games = (game for game in party.games if game.tournament == tournament)
    earlier = [part.guest for game in games for part in (*game.parts, *game.nameless)]
    if party.given and party.tournament:
        earlier = [*(guest for heat in party.tournament.heats.members.values() for guest in heat), *earlier]
    order = list(dict.fromkeys((*earlier, *(player.guest for player in players))))
    return tuple(replace(each, badge=order.index(each.guest)) if each.guest else each for each in players)


def start(state: SessionState, command: commands.Start) -> Started:
    started = game_moves.start(
        command.names,
        command.rules,
        command.starter,
        command.length,
        kind=command.kind,
        hand_size=command.hand_size,
    )
    played = Format(command.length, command.kind)
    if (tournament := state.party.tournament) and counts_in_drop_in(state, started.players, played):
        players = _with_badges(state.party, tournament.id, started.players)
        return replace(started, players=players, stage=Stage.HEAT, tournament=tournament.id)
    return started


def start_next(state: SessionState, rules: Rules) -> Started:
    """The tournament's next game."""
    _draw(state)
    fixture, party = state.next_here, state.party
    if fixture is None or party.tournament is None:
        raise RuleError(Refusal.NO_GAME_READY)
    if party.tournament.is_paused:
        raise RuleError(Refusal.TOURNAMENT_IS_PAUSED)
    players = _with_badges(party, party.tournament.id, [party.as_player(guest) for guest in fixture.players])
    return game_moves.start(players, rules, 0, fixture.turns, fixture.stage, party.tournament.id, fixture.key)


def rematch(state: SessionState) -> commands.Start:
    """The same players and game, less any whose name was removed. Whoever came last begins."""
    game, party = state.game, state.party
    players = [game.player(player) for player in game.active]
    players = [player for player in players if not player.guest.startswith(REMOVED)]
    starter = max(range(len(players)), key=lambda seat: game.places[players[seat].id], default=0)

    def again(player: Player) -> Player:
        """The computer's id seeds its dice, and a team's rotation goes on."""
        if guest := party.guests.get(party.id_of(player.guest)):
            return party.as_player(guest)
        return computer(player.level) if player.level else player

    return commands.Start(
        tuple(map(again, players)), Rules(game.rules), starter, game.length, game.kind, game.hand_size
    )


def check_may_join(state: SessionState, who: str | Player) -> None:
    """A heat is for those who have not had one."""
    party, draw = state.party, state.live_draw
    if isinstance(who, str):
        return
    _check_not_playing(state, party.id_of(who.guest))
    if draw and state.game.stage is Stage.HEAT:
        if who.level or who.guest in party.team_of:
            raise RuleError(Refusal.NOT_ALLOWED_IN_HEAT, name=who.name)
        if not draw.plan.is_drop_in and moves.has_had_a_heat(party, who.guest):
            raise RuleError(Refusal.HAS_HAD_A_HEAT, name=who.name)
        elsewhere = (heat for heat in draw.coming if heat.token and heat.basket != state.baskets.own)
        if any(guest.id == party.id_of(who.guest) for heat in elsewhere for guest in heat.players):
            raise RuleError(Refusal.CALLED_TO_ANOTHER_BASKET, name=who.name)


def passer_by() -> Player:
    """Whoever walks up to play Beat the best."""
    return Player(0, "", f"{PASSER_BY}{new_id()}")


def computer(level: Level) -> Player:
    """A new opponent."""
    return Player(0, COMPUTER_NAMES[level], f"{COMPUTER}{new_id()}", level=level)
