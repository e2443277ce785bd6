"""Builds the kiosk's parts, all but its window, and joins them."""

import time
from dataclasses import replace
from random import Random

from kiosk.admin.commands import HostCommand
from kiosk.admin.configuration import Configuration, LaunchOptions
from kiosk.admin.event_manager import EventManager
from kiosk.admin.handlers import HostHandler
from kiosk.admin.pairing import Pairing
from kiosk.admin.results_for_phones import StoredResults, last_finished
from kiosk.admin.settings import Settings
from kiosk.admin.status import KioskStatus
from kiosk.camera.client import CameraClient
from kiosk.camera.messages import CameraConfig
from kiosk.cluster.commands import ClusterCommand
from kiosk.cluster.coordinator import Cluster
from kiosk.cluster.messages import BasketSettings
from kiosk.cluster.network.process import NetworkProcess
from kiosk.cluster.role import KioskParts
from kiosk.cluster.transport import Transport
from kiosk.demo.simulation_factory import simulation_factory
from kiosk.language.catalogue import set_language
from kiosk.presentation.baskets import cluster_warnings
from kiosk.presentation.scoreboard_json import board_for
from kiosk.presentation.up_next import left_unfinished
from kiosk.recording.switch import RecordingSwitch
from kiosk.session import commands, events
from kiosk.session.activity_log import ActivityLog
from kiosk.session.advice_worker import AdviceWorker
from kiosk.session.computer_player import PAUSE_S, ComputerPlayer
from kiosk.session.controller import Controller
from kiosk.session.timekeeper import Timekeeper
from kiosk.setup.commands import LawnCheckCommand, SetupCommand
from kiosk.setup.face_teaching import Teacher
from kiosk.setup.handlers import SetupHandler
from kiosk.storage.export import Entry
from kiosk.storage.store import Store
from kiosk.voice.announcements import SOUND_CHECK, Announcement
from kiosk.voice.announcer import Announcer
from kiosk.voice.playback import Speaker
from kiosk.voice.speech_engines import best_engine, player_command
from kiosk.web.messages import Access
from kiosk.web.phone_requests import PhoneRequests
from kiosk.web.server_process import ServerProcess
from vision.events import Status


class App:
    """The whole kiosk. Its window calls `tick` every frame."""

    def __init__(self, options: LaunchOptions, transport: Transport | None = None) -> None:
        self._options, folder = options, options.folder
        self._store = Store(folder.games)
        self.config = Configuration(options, self._store)
        self._camera = None if options.source is None else CameraClient(CameraConfig(options.source))
        self.controller = Controller(
            self._store, self._camera, lot=Random(options.seed) if options.is_demo else None
        )
        self._timekeeper = Timekeeper(self.controller, self._store)
        self.adviser = AdviceWorker()
        self.event_manager = EventManager(self.config, self._store, self.controller)
        self._computer = ComputerPlayer(
            self.controller, self.adviser.computer_move, 0 if options.hurry else PAUSE_S
        )
        self._pairing = Pairing(self._store)
        self._log = ActivityLog(folder.log)
        parts = KioskParts(
            self._store,
            self.controller,
            self.event_manager,
            folder.pictures,
            self._log.note_bad_message,
            self._basket_settings,
        )
        self.cluster = Cluster(parts, transport or NetworkProcess())
        self.setup = SetupHandler(self.controller, self.config, self._mark_stale)
        phones = PhoneRequests(
            self.send,
            self.controller,
            self.config,
            self.event_manager,
            self._pairing,
            self.cluster,
            self.setup,
        )
        self._web = ServerProcess(options.port, StoredResults(folder.games), phones.answer)
        engine, player = best_engine(folder.voices), player_command()
        self._speaker = Speaker(engine, player) if player and not options.hurry else None
        self._last_finished: Entry | None = None
        self._is_stale = True
        self._config_shown: object = None
        self._host = HostHandler(self.config, self.controller, self.event_manager, self._pairing)
        self.controller.subscribe(self._log)
        self._recording = RecordingSwitch(self.config, self.controller, self._store, self._camera)
        self.controller.subscribe(self._hear)
        self.controller.subscribe(Teacher(self.controller, self.config))
        self.controller.subscribe(Announcer(self._say))
        self.config.try_sound = self._try_sound
        self.event_manager.open_at_start()
        self.cluster.start()
        self.config.on_settings = self._apply
        self._apply(None)

    def send(
        self, command: commands.Command | HostCommand | ClusterCommand | SetupCommand | LawnCheckCommand
    ) -> None:
        """Log a command and carry it out. Raises RuleError or KioskError if it is refused."""
        if isinstance(command, commands.Command):
            self.controller.send(command)
            return
        self._log.note_tap(command)
        if isinstance(command, HostCommand):
            self._host.handle(command)
        elif isinstance(command, ClusterCommand):
            self.cluster.handle(command)
        else:
            self.setup.handle(command)

    def status(self) -> KioskStatus:
        return self._host.status(self.cluster.status())

    def _basket_settings(self) -> BasketSettings:
        settings = self.config.settings
        return BasketSettings(bool(settings.pin), settings.rules, settings.first_names)

    def _mark_stale(self) -> None:
        self._is_stale = True

    def tick(self) -> bool:
        """Let every part work. True if there is something new to show."""
        config, now_s = self.config, time.monotonic()
        if self._store.poll(now_s):
            self.event_manager.open_at_start()
            self.cluster.start()
        config.alerts += map(str, self._store.take_notices())
        helpers = [helper for helper in (self._web, self.adviser, self._speaker) if helper]
        for helper in helpers:
            if helper.poll(now_s):
                self._is_stale = True
        config.recording = self._recording.poll()
        self.controller.poll()
        self._computer.poll(now_s)
        self._timekeeper.poll()
        self.cluster.poll(now_s, self._web.served_port)
        baskets = self.cluster.status()
        camera = self.controller.state.camera
        self._web.show(self.controller.preview, is_moving=camera.status in (Status.MOVING, Status.HAND))
        faults = [helper.fault for helper in helpers]
        faults += [camera.fault, self.event_manager.warning, left_unfinished(self.controller.state)]
        faults += [
            self.cluster.fault,
            *cluster_warnings(self.controller.state, baskets, are_phones_on=config.settings.scoreboard),
        ]
        config.helper_faults = [fault for fault in faults if fault]
        config.machine.poll(now_s, config.warnings)
        config.address, config.address_fault = self._web.address, self._web.fault
        shown = config.shown, self._pairing.code, self._pairing.phones, baskets
        if not self._is_stale and shown == self._config_shown:
            return False
        self._is_stale, self._config_shown = False, shown
        if config.settings.scoreboard:
            self._publish_board()
        return True

    def _publish_board(self) -> None:
        state, config = self.controller.state, self.config
        wants_chances = config.settings.chances and state.is_playing
        board = board_for(
            state,
            config.settings,
            about=self._store.about,
            chances=self.adviser.outlook(state.game).chances if wants_chances else None,
            last_finished=self._last_finished,
            languages=self._web.languages,
        )
        settings, phones = config.settings, self._pairing.phones
        access = Access(
            self.event_manager.key,
            phones,
            settings.open_board,
            settings.first_names,
            address=config.address or "",
            wifi=config.machine.wifi,
        )
        self._web.publish(board, access)

    def _hear(self, event: events.Event) -> None:
        match event:
            case events.Changed():
                self._is_stale = True
            case events.ResultsChanged():
                self._last_finished = last_finished(self._store.archive, self.controller.state.party)
                self._is_stale = True

    def _say(self, call: Announcement) -> None:
        if self._speaker and self.config.settings.sound:
            self._speaker.say(call)

    def _try_sound(self) -> None:
        if self._speaker:
            self._speaker.say(SOUND_CHECK)

    def _apply(self, before: Settings | None) -> None:
        settings, options = self.config.settings, self._options
        set_language(settings.language)
        self.controller.corrections = options.folder.corrections if settings.save_corrections else None
        self._web.switch(settings.scoreboard)
        if self._speaker:
            self._speaker.use(settings.speaker, settings.volume)
        if self._speaker and not settings.sound:
            self._speaker.hush()
        if self._camera and (before is None or (options.is_camera and before.mains_hz != settings.mains_hz)):
            self._camera.restart(self._camera_plan(self._camera.plan))

    def _camera_plan(self, plan: CameraConfig) -> CameraConfig:
        state, options = self.controller.state, self._options
        plan = replace(
            plan,
            calibration=self.config.calibration,
            mains_hz=self.config.settings.mains_hz,
            remembered=state.following.latest,
        )
        if not options.is_demo:
            return plan
        # A demo that goes on after a restart must not throw its first dice again.
        seed = options.seed + 1000 * len(state.history.done if state.history else ())
        seed += 1_000_000 * len(state.party.games[1:])
        return replace(plan, open_simulation=simulation_factory(seed), hurry=options.hurry)

    def close(self) -> None:
        self._recording.close()
        self.cluster.close()
        self.config.close()
        self.adviser.stop()
        self._web.switch(False)
        if self._camera:
            self._camera.stop()
        if self._speaker:
            self._speaker.stop()
        self._store.close()
        set_language("en")  # that of the command line
