"""Builds the kiosk's parts, all but its window, and joins them."""

import time
from dataclasses import replace

from kiosk.camera.link import CameraLink
from kiosk.camera.messages import Plan
from kiosk.control import commands, events
from kiosk.control.adviser import Adviser
from kiosk.control.computer import PAUSE_S, Computer
from kiosk.control.controller import Controller
from kiosk.control.desk import Desk, Options
from kiosk.control.event_keeper import EventKeeper
from kiosk.control.journal import Journal
from kiosk.control.recorder import Recorder
from kiosk.control.records import Records, last_finished
from kiosk.control.teaching import Teacher
from kiosk.demo.stage import open_stage
from kiosk.storage.export import Entry
from kiosk.storage.settings import Settings
from kiosk.storage.store import Store
from kiosk.views.board import board_for
from kiosk.voice.announcer import Announcer
from kiosk.voice.caller import SOUND_CHECK, Call
from kiosk.voice.engines import best_engine, player_command
from kiosk.voice.speaker import Speaker
from kiosk.web.link import WebLink
from vision.events import Status


class App:
    """The whole kiosk. Its window calls `tick` every frame."""

    def __init__(self, options: Options) -> None:
        self._options, folder = options, options.folder
        self._store = Store(folder.games)
        self.desk = Desk(options, self._store)
        self._camera = None if options.source is None else CameraLink(Plan(options.source))
        self.controller = Controller(self._store, self._camera)
        self.adviser = Adviser()
        self.event_keeper = EventKeeper(self.desk, self._store, self.controller)
        self._computer = Computer(
            self.controller, self.adviser.computer_move, 0 if options.hurry else PAUSE_S
        )
        self._web = WebLink(options.port, Records(folder.games), self.controller.send)
        engine, player = best_engine(folder.voices), player_command()
        self._speaker = Speaker(engine, player) if player and not options.hurry else None
        self._last_finished: Entry | None = None
        self._is_stale = True
        self._desk_shown: object = None
        self.controller.subscribe(Journal(folder.log))
        self._recorder = options.record and Recorder(
            options.record, self.controller, self._store, self._camera, self.desk.alerts.append
        )
        self.controller.subscribe(self._hear)
        self.controller.subscribe(Teacher(self.controller, self.desk))
        self.controller.subscribe(Announcer(self._say))
        self.desk.on_settings = self._apply
        self.desk.try_sound = self._try_sound
        self._apply(None)
        self.event_keeper.finish_chore()

    def tick(self) -> bool:
        """Let every part work. True if there is something new to show."""
        desk, now_s = self.desk, time.monotonic()
        self._store.poll(now_s)
        if self._store.warnings:  # the games may have been rebuilt
            desk.alerts += self._store.warnings
            self._store.warnings.clear()
            self.controller.send(commands.OpenEvent(desk.settings.event))
        helpers = [helper for helper in (self._web, self.adviser, self._speaker) if helper]
        for helper in helpers:
            self._is_stale |= helper.poll(now_s)
        if self._recorder:
            desk.recording = self._recorder.poll()
        self.controller.poll()
        self._computer.poll(now_s)
        camera = self.controller.situation.camera
        self._web.show(self.controller.preview, is_moving=camera.status in (Status.MOVING, Status.HAND))
        faults = (*(helper.fault for helper in helpers), camera.fault, self.event_keeper.warning)
        desk.helper_faults = [fault for fault in faults if fault]
        desk.machine.poll(now_s, desk.warnings)
        desk.address, desk.address_fault = self._web.address, self._web.fault
        if not self._is_stale and desk.shown == self._desk_shown:
            return False
        self._is_stale, self._desk_shown = False, desk.shown
        if desk.settings.scoreboard:
            self._publish_board()
        return True

    def _publish_board(self) -> None:
        situation, desk = self.controller.situation, self.desk
        wants_chances = desk.settings.chances and situation.is_playing
        board = board_for(
            situation,
            desk.settings,
            about=self._store.about,
            chances=self.adviser.outlook(situation.game).chances if wants_chances else None,
            last_finished=self._last_finished,
        )
        self._web.publish(board)

    def _find_last_finished(self) -> None:
        found = self._store.ask(lambda archive: last_finished(archive, self.controller.situation.party))
        self._last_finished = found[0] if found else None

    def _hear(self, event: events.Event) -> None:
        match event:
            case events.Changed():
                self._is_stale = True
            case events.ResultsChanged():
                self._find_last_finished()
                self._is_stale = True

    def _say(self, call: Call) -> None:
        if self._speaker and self.desk.settings.sound:
            self._speaker.say(call)

    def _try_sound(self) -> None:
        if self._speaker:
            self._speaker.say(SOUND_CHECK)

    def _apply(self, before: Settings | None) -> None:
        settings, options = self.desk.settings, self._options
        self.controller.corrections = options.folder.corrections if settings.save_corrections else None
        self._web.switch(settings.scoreboard)
        if before is None or before.event != settings.event:
            self.controller.send(commands.OpenEvent(settings.event))
        if self._speaker:
            self._speaker.use(settings.speaker, settings.volume)
        if self._speaker and not settings.sound:
            self._speaker.hush()
        if self._camera and (before is None or (options.is_camera and before.mains_hz != settings.mains_hz)):
            self._camera.restart(self._camera_plan(self._camera.plan))

    def _camera_plan(self, plan: Plan) -> Plan:
        situation, options = self.controller.situation, self._options
        plan = replace(
            plan,
            calibration=self.desk.calibration,
            mains_hz=self.desk.settings.mains_hz,
            remembered=situation.following.latest,
        )
        if not options.is_demo:
            return plan
        # A demo that goes on after a restart must not throw its first dice again.
        seed = options.seed + 1000 * len(situation.history.done if situation.history else ())
        seed += 1_000_000 * len(situation.party.games[1:])
        return replace(plan, stage=open_stage(seed), hurry=options.hurry)

    def close(self) -> None:
        if self._recorder:
            self._recorder.close()
        self.desk.close()
        self.adviser.stop()
        self._web.switch(False)
        if self._camera:
            self._camera.stop()
        if self._speaker:
            self._speaker.stop()
        self._store.close()
