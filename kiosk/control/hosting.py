"""Works out what a command about the party leads to, without saving or showing anything."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from kiosk.control import commands
from kiosk.control import party_commands as asked
from kiosk.control.situation import Situation
from kiosk.game import moves as game_moves
from kiosk.game.actions import COMPUTER, Level, Player, Stage, Started
from kiosk.game.boxes import RuleError, Rules
from kiosk.party import actions, moves, planning
from kiosk.party.actions import Action
from kiosk.party.draw import Draw, draw_of
from kiosk.party.state import Party
from kiosk.party.timing import minutes_gone

_COMPUTERS = {Level.EASY: "Easy robot", Level.MEDIUM: "Clever robot", Level.PERFECT: "Perfect robot"}


def new_id() -> str:
    """For a guest or a tournament. It is random, so that it means the same at any kiosk."""
    return secrets.token_hex(8)


def with_party(situation: Situation, party: Party, now_s: float) -> Situation:
    """With the draw that follows from the party. `now_s` is the time of day."""
    draw = draw_of(party, situation.game_id if situation.is_playing else None)
    return with_time(replace(situation, party=party, draw=draw), now_s)


def with_time(situation: Situation, now_s: float) -> Situation:
    """The same situation, unless a tournament is a minute older."""
    tournament, draw = situation.party.tournament, situation.live_draw
    gone = minutes_gone(draw, tournament.started_at_s, now_s) if tournament and draw else 0
    return situation if gone == situation.minutes_gone else replace(situation, minutes_gone=gone)


def _draw(situation: Situation) -> Draw:
    if situation.live_draw is None:
        raise RuleError("No tournament is on")
    return situation.live_draw


def _check_between_games(situation: Situation) -> None:
    if situation.is_playing and situation.game.stage:
        raise RuleError(f"Finish or end this {situation.game.stage} first")


def _check_not_playing(situation: Situation, *guests: str) -> None:
    for player in situation.game.players if situation.is_playing else ():
        if situation.party.id_of(player.guest) in guests:
            raise RuleError(f"{player.name} is in the middle of a game")


def _undo(situation: Situation) -> actions.Undo:
    party = situation.party
    if not party.steps:
        raise RuleError("There is nothing to undo")
    match party.steps[-1]:
        case actions.Planned(tournament) if any(game.tournament == tournament for game in party.games):
            raise RuleError("The tournament has begun. End it instead")
        case actions.Named(guests):
            earlier = Party.from_actions(party.steps[:-1]).guests
            for team in (guest for guest in guests if guest.members and guest.id not in earlier):
                if party.last_game_of(team.id):
                    raise RuleError(f"{team.shown} has played. Split the team instead")
        case actions.Split(team_id):
            for member in party.members_of(party.guests[team_id]):
                _check_not_playing(situation, member.id)
                moves.check_no_heat(party, member)
    return actions.Undo()


def host(situation: Situation, command: asked.PartyCommand, now_s: float) -> Action | None:
    """Raises RuleError if the command cannot be carried out. None if there is nothing to do."""
    party = situation.party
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
            if situation.live_draw:
                _check_not_playing(situation, *members)
            return moves.form_team(party, members, name, new_id)
        case asked.TeamUp(size):
            return moves.team_up(party, size, new_id)
        case asked.SplitTeam(team):
            _check_not_playing(situation, team)
            return moves.split(party, team)
        case asked.SignUp(phone, name):
            return moves.sign_up(party, phone, name)
        case asked.Admit(phones):
            return moves.admit(party, phones)
        case asked.TurnAway(phones):
            return moves.turn_away(party, phones)
        case asked.BeginTournament(plan):
            if party.is_in_a_tournament:
                raise RuleError("A tournament is on already")
            planning.check(plan, len(party.entrants))
            return actions.Planned(new_id(), plan, now_s)
        case asked.Shorten():
            if not (situation.timetable and situation.timetable.shorter):
                raise RuleError("There is no need to shorten it")
            return actions.Replanned(situation.timetable.shorter)
        case asked.CloseDropIn():
            if not _draw(situation).is_open or len(_draw(situation).table) < 2:
                raise RuleError("A final needs two guests who have played")
            return actions.Closed()
        case asked.EndTournament():
            _draw(situation)
            _check_between_games(situation)
            return actions.Ended()
        case asked.SetPicture(file):
            return actions.Pictured(file)
        case asked.UndoParty():
            return _undo(situation)
        case _:
            assert_never(command)


def counts_in_drop_in(situation: Situation, players: Sequence[Player], turns: int) -> bool:
    """While one is open, any game of its length counts, unless the computer or a team's member is in it."""
    draw, party = situation.live_draw, situation.party
    is_open_to_them = not any(
        player.level or party.id_of(player.guest) in party.team_of for player in players
    )
    return draw is not None and draw.is_open and draw.plan.heat_turns == turns and is_open_to_them


def start(situation: Situation, command: commands.Start) -> Started:
    started = game_moves.start(command.names, command.rules, command.starter, command.turns)
    if (tournament := situation.party.tournament) and counts_in_drop_in(
        situation, started.players, started.turns
    ):
        return replace(started, stage=Stage.HEAT, tournament=tournament.id)
    return started


def start_next(situation: Situation, rules: Rules) -> Started:
    """The tournament's next game."""
    fixture, party = _draw(situation).next, situation.party
    if fixture is None or party.tournament is None:
        raise RuleError("No game is ready to start")
    players = [party.as_player(guest) for guest in fixture.players]
    return game_moves.start(players, rules, 0, fixture.turns, fixture.stage, party.tournament.id)


def rematch(situation: Situation) -> commands.Start:
    """The same players, rules and length. Whoever came last begins."""
    game = situation.game
    players = [player for player in game.players if player.id in game.active]
    starter = max(range(len(players)), key=lambda seat: game.places[players[seat].id])
    # The computer's id seeds its dice.
    again = tuple(computer(player.level) if player.level else player for player in players)
    return commands.Start(again, game.rules, starter, game.turns)


def check_may_join(situation: Situation, who: str | Player) -> None:
    """A heat is for those who have not had one."""
    party, draw = situation.party, situation.live_draw
    if isinstance(who, str):
        return
    _check_not_playing(situation, who.guest)
    if draw and situation.game.stage is Stage.HEAT:
        if who.level or who.guest in party.team_of:
            raise RuleError(f"{who.name} cannot play in a heat")
        if not draw.plan.is_drop_in and moves.has_had_a_heat(party, who.guest):
            raise RuleError(f"{who.name} has already played a heat")


def computer(level: Level) -> Player:
    """A new opponent."""
    return Player(0, _COMPUTERS[level], f"{COMPUTER}{new_id()}", level=level)
