"""Works out what a command about the party leads to, without saving or showing anything."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from kiosk.game import moves as game_moves
from kiosk.game.actions import COMPUTER, COMPUTER_NAMES, REMOVED, Level, Player, Stage, Started
from kiosk.game.boxes import Rules
from kiosk.party import actions, moves, planning
from kiosk.party.actions import Action
from kiosk.party.draw import Draw, draw_of
from kiosk.party.state import Party
from kiosk.party.timetable import minutes_gone
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands
from kiosk.session import party_commands as asked
from kiosk.session.state import SessionState
from kiosk.storage.records import new_id


def with_party(state: SessionState, party: Party, now_s: float) -> SessionState:
    """With the draw that follows from the party. `now_s` is the time of day."""
    draw = draw_of(party, state.game_id if state.is_playing else None)
    return with_time(replace(state, party=party, draw=draw), now_s)


def with_time(state: SessionState, now_s: float) -> SessionState:
    """The same state, unless a tournament is a minute older."""
    tournament, draw = state.party.tournament, state.live_draw
    gone = minutes_gone(draw, tournament.started_at_s, now_s) if tournament and draw else 0
    return state if gone == state.minutes_gone else replace(state, minutes_gone=gone)


def _draw(state: SessionState) -> Draw:
    if state.live_draw is None:
        raise RuleError(Refusal.NO_TOURNAMENT)
    return state.live_draw


def _check_between_games(state: SessionState) -> None:
    if state.is_playing and state.game.stage:
        raise RuleError(Refusal.STAGE_IN_PLAY, stage=state.game.stage)


def _check_not_playing(state: SessionState, *guests: str) -> None:
    for player in state.game.players if state.is_playing else ():
        if state.party.id_of(player.guest) in guests:
            raise RuleError(Refusal.GUEST_IS_PLAYING, name=player.name)


def _undo(state: SessionState) -> actions.PartyStepUndone:
    party = state.party
    if not party.steps:
        raise RuleError(Refusal.NOTHING_TO_UNDO)
    match party.steps[-1]:
        case actions.Planned(tournament) if any(game.tournament == tournament for game in party.games):
            raise RuleError(Refusal.TOURNAMENT_HAS_BEGUN)
        case actions.Named(guests):
            earlier = Party.from_actions(party.steps[:-1]).guests
            for team in (guest for guest in guests if guest.members and guest.id not in earlier):
                if party.last_game_of(team.id):
                    raise RuleError(Refusal.TEAM_HAS_PLAYED, name=team.shown)
        case actions.Removed(guest) if guest.startswith(REMOVED):
            raise RuleError(Refusal.REMOVAL_IS_FINAL)
        case actions.Split(team_id):
            for member in party.members_of(party.guests[team_id]):
                _check_not_playing(state, member.id)
                moves.check_no_heat(party, member)
    return actions.PartyStepUndone()


def host(state: SessionState, command: asked.PartyCommand, now_s: float) -> Action | None:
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
        case asked.Queue(guest, is_first):
            return actions.Queued(moves.guest_with(party, guest).id, is_first)
        case asked.FormTeam(members, name):
            if state.live_draw:
                _check_not_playing(state, *members)
            return moves.form_team(party, members, name, new_id)
        case asked.TeamUp(size):
            return moves.team_up(party, size, new_id)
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
            planning.check(plan, len(party.entrants))
            return actions.Planned(new_id(), plan, now_s)
        case asked.Shorten():
            if not (state.timetable and state.timetable.shorter):
                raise RuleError(Refusal.NOT_RUNNING_LATE)
            return actions.Replanned(state.timetable.shorter)
        case asked.CloseDropIn():
            if not _draw(state).is_open or len(_draw(state).table) < 2:
                raise RuleError(Refusal.TOO_FEW_FOR_A_FINAL)
            return actions.Closed()
        case asked.EndTournament():
            _draw(state)
            _check_between_games(state)
            return actions.Ended()
        case asked.SetPicture(file):
            return actions.Pictured(file)
        case asked.UndoParty():
            return _undo(state)
        case _:
            assert_never(command)


def counts_in_drop_in(state: SessionState, players: Sequence[Player], turns: int) -> bool:
    """While one is open, any game of its length counts, unless the computer or a team's member is in it."""
    draw, party = state.live_draw, state.party
    is_open_to_them = not any(
        player.level or party.id_of(player.guest) in party.team_of for player in players
    )
    return draw is not None and draw.is_open and draw.plan.heat_turns == turns and is_open_to_them


def start(state: SessionState, command: commands.Start) -> Started:
    started = game_moves.start(command.names, command.rules, command.starter, command.turns)
    if (tournament := state.party.tournament) and counts_in_drop_in(state, started.players, started.turns):
        return replace(started, stage=Stage.HEAT, tournament=tournament.id)
    return started


def start_next(state: SessionState, rules: Rules) -> Started:
    """The tournament's next game."""
    fixture, party = _draw(state).next, state.party
    if fixture is None or party.tournament is None:
        raise RuleError(Refusal.NO_GAME_READY)
    players = [party.as_player(guest) for guest in fixture.players]
    return game_moves.start(players, rules, 0, fixture.turns, fixture.stage, party.tournament.id)


def rematch(state: SessionState) -> commands.Start:
    """The same players, rules and length. Whoever came last begins."""
    game = state.game
    players = [player for player in game.players if player.id in game.active]
    starter = max(range(len(players)), key=lambda seat: game.places[players[seat].id])
    # The computer's id seeds its dice.
    again = tuple(computer(player.level) if player.level else player for player in players)
    return commands.Start(again, game.rules, starter, game.turns)


def check_may_join(state: SessionState, who: str | Player) -> None:
    """A heat is for those who have not had one."""
    party, draw = state.party, state.live_draw
    if isinstance(who, str):
        return
    _check_not_playing(state, who.guest)
    if draw and state.game.stage is Stage.HEAT:
        if who.level or who.guest in party.team_of:
            raise RuleError(Refusal.NOT_ALLOWED_IN_HEAT, name=who.name)
        if not draw.plan.is_drop_in and moves.has_had_a_heat(party, who.guest):
            raise RuleError(Refusal.HAS_HAD_A_HEAT, name=who.name)


def computer(level: Level) -> Player:
    """A new opponent."""
    return Player(0, COMPUTER_NAMES[level], f"{COMPUTER}{new_id()}", level=level)
