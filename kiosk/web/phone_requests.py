"""The kiosk's side of what phones ask: a guest's sign-up, and the commands of the host's phone."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cache
from math import ceil
from typing import Any, assert_never

from pydantic import TypeAdapter, ValidationError

from kiosk.admin.commands import HostCommand, LoadGame, RenameEvent
from kiosk.admin.configuration import Configuration
from kiosk.admin.event_manager import EventManager
from kiosk.admin.pairing import Pairing
from kiosk.cluster.commands import AdmitBasket, ClusterCommand, ColourBasket, RemoveBasket, RenameBasket
from kiosk.cluster.coordinator import Cluster
from kiosk.cluster.joining import JoinRequest
from kiosk.game.yardzee.boxes import Rules
from kiosk.language.catalogue import _, speaking
from kiosk.party import planning
from kiosk.party.actions import Plan
from kiosk.presentation.badges import EVENT_COLOURS
from kiosk.presentation.host_json import cards_of, host_view
from kiosk.presentation.plans import verdict_on
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands
from kiosk.session import party_commands as party
from kiosk.session.controller import Controller
from kiosk.setup.handlers import SetupHandler
from kiosk.setup.lawn_check.labelled_files import as_zip
from kiosk.system.errors import KioskError
from kiosk.web.messages import LAWN_CHECK_FILE, PICTURE, HostRequest, PairRequest, PhoneRequest, SignUpRequest


@dataclass(frozen=True)
class SuggestPlan:
    minutes: int
    is_drop_in: bool = False
    own_plan: Plan | None = None


# A phone can ask for nothing else. Erasing, removing names, the settings and Shut down stay at the kiosk.
ALLOWED: tuple[type, ...] = (
    party.AddGuests, party.RenameGuest, party.MergeGuests, party.CheckIn, party.StartCheckIn, party.GoHome,
    party.Admit, party.TurnAway, party.TeamUp, party.BeginTournament, party.PauseTournament, party.MoveToHeat,
    party.PlayHeatNext, party.Shorten, party.CloseDropIn, party.EndTournament, party.UndoParty,
    party.RedoParty, party.SetColour, commands.StartNext, commands.TakeUp, commands.PutBy, commands.LastRound,
    commands.Drop, commands.Abandon, commands.Undo, commands.AmendOld, commands.RemoveGame,
    RenameEvent, LoadGame, SuggestPlan, party.TakeBack, AdmitBasket, RemoveBasket, RenameBasket, ColourBasket,
)  # fmt: skip


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    for kind in ALLOWED:
        if kind.__name__ == name:
            return TypeAdapter(kind)
    raise RuleError(Refusal.NOT_FROM_A_PHONE)


class PhoneRequests:
    """`send` is the way by which a tap at the kiosk is carried out."""

    def __init__(
        self,
        send: Callable[[commands.Command | HostCommand | ClusterCommand], None],
        controller: Controller,
        config: Configuration,
        events: EventManager,
        pairing: Pairing,
        cluster: Cluster,
        setup: SetupHandler,
    ) -> None:
        self._tap, self._controller, self._config = send, controller, config
        self._events, self._pairing, self._cluster, self._setup = events, pairing, cluster, setup

    def answer(self, request: PhoneRequest) -> object:
        """Raises RuleError or KioskError, with words that the phone may show."""
        match request:
            case SignUpRequest():
                self._sign_up(request)
                return None
            case PairRequest(code):
                return self._pairing.pair(code)
            case HostRequest(secret, name, body):
                self._pairing.check(secret)
                return self._for_the_host(name, body) or self._host_view()
            case JoinRequest():
                return asdict(self._cluster.answer(request))
            case _:
                assert_never(request)

    def _host_view(self) -> dict[str, Any]:
        view = host_view(self._controller.state, self._config.warnings, self._cluster.status())
        files, check = self._setup.lawn_check_files, self._setup.lawn_check
        about_the_file = {
            "megabytes": ceil(sum(map(len, files.values())) / 1e6),
            "is_on_the_kiosk": bool(check and check.files),  # its last page is, so the host has come for it
        }
        return view | {"lawn_check": about_the_file if files else None}

    def _lawn_check_file(self) -> bytes:
        if not (files := self._setup.lawn_check_files):
            raise KioskError(_("There are no rolls to download. Do the lawn check at the kiosk first."))
        return as_zip(files)

    def _send(self, command: commands.Command | HostCommand | ClusterCommand) -> None:
        """What the kiosk then says or stores is in its own language, and not in the phone's."""
        with speaking(self._config.settings.language):
            self._tap(command)

    def _sign_up(self, request: SignUpRequest) -> None:
        if not self._config.settings.sign_up:
            raise RuleError(Refusal.SIGN_UP_IS_OFF)
        try:
            self._send(party.SignUp(request.guest, request.name))
        except KioskError as error:  # its words are for the host, and may name a path
            raise RuleError(Refusal.SIGN_UP_NOT_SAVED) from error

    def _for_the_host(self, name: str, body: bytes) -> object:
        """None if all that there is to say is how things stand now."""
        if name == LAWN_CHECK_FILE:
            return self._lawn_check_file()
        if name == PICTURE:
            self._events.set_picture(body)
        elif name != "Look":
            try:
                command = _adapter(name).validate_json(body)
            except ValidationError as error:
                raise RuleError(Refusal.NOT_FROM_A_PHONE) from error
            return self._carry_out(command)
        return None

    def _carry_out(self, command: Any) -> object:
        state = self._controller.state
        match command:
            case SuggestPlan(minutes, is_drop_in, own_plan):
                minutes = min(max(minutes, planning.MIN_MINUTES), planning.MAX_MINUTES)
                entrants, pace = len(state.party.entrants), state.timing.pace
                plan = own_plan or planning.plan_for(
                    entrants, minutes, pace, is_drop_in=is_drop_in, baskets=state.party.basket_count
                )
                words, fits = verdict_on(plan, state)
                return {"plan": asdict(plan), "words": words, "fits": fits}
            case LoadGame(number) | commands.AmendOld(number) if number not in (
                g.number for g in state.party.games
            ):
                raise RuleError(Refusal.NOT_FROM_A_PHONE)  # it is another event's
            case LoadGame(number):
                return cards_of(self._controller.stored_game(number))
            case commands.RemoveGame(number) if number not in (game.number for game in state.put_by):
                raise RuleError(Refusal.NOT_PUT_BY)
            case party.SetColour(colour) if colour not in EVENT_COLOURS:
                raise RuleError(Refusal.NOT_FROM_A_PHONE)
            case commands.StartNext():
                command = commands.StartNext(Rules(self._config.settings.rules))
        self._send(command)
        return None
