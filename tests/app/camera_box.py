"""The real box with its store and its camera's process, stepped by a test."""

from contextlib import closing
from dataclasses import replace
from random import Random

from referee.app.assembly import configured_settings
from referee.app.box import Box
from referee.app.devices import open_devices
from referee.app.running import open_store
from referee.config import parse_config
from referee.messages.inputs import KeyPress
from referee.messages.views import MenuView
from referee.runtime.source import clock_us
from referee.runtime.wall_clock import WallClock
from referee.table.shell.home import open_home
from referee.table.table import Table
from referee.table.ui.stage import Stage
from tests.table.evening import seated
from tests.waiting import until
from tests.words import in_words


class CameraBox:
    def __init__(self, configuration, data, cleanup):
        config = parse_config(f'[buttons]\nbackend = "keyboard"\n{configuration}')
        store = open_store(data, configured_settings(config), WallClock(), cleanup, people=True)
        settings = replace(store.settings, seating=seated("Ann", "Bob"))
        devices = open_devices(config, settings, data, cleanup)
        devices.sources.append(store)
        capabilities, self.camera = replace(devices.capabilities, wired_buttons=2), devices.camera
        stage = Stage(capabilities, settings, Random(1), clock_us())
        open_home(stage)
        self.stage, self.us = stage, stage.now_us
        self.box = cleanup.enter_context(closing(Box(Table(stage), devices, [store])))

    @property
    def scene(self):
        return in_words(self.box.view.scene)

    def until(self, done):
        """The box's clock follows the camera's in short steps, so that no scene is jumped over."""

        def step():
            self.us = min(clock_us(), self.us + 100_000)
            self.box.step(self.us)
            return done()

        until(step, lambda: self.box.view)

    def keys(self, keys):
        us = self.us + 1
        self.box.mailbox.put(*(KeyPress(us, key) for key in keys))
        self.until(lambda: self.stage.now_us >= us)

    def choose(self, *labels):
        for label in labels:
            self.until(lambda: isinstance(self.scene, MenuView))
            self.keys(next(item.key for item in self.scene.items if item.label.startswith(label)))
