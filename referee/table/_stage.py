"""Scenes, and the stack that they stand in. The top one has the keys and the screen."""

from abc import ABC, abstractmethod
from dataclasses import replace
from random import Random
from typing import Any

from referee.messages._capabilities import Capabilities
from referee.messages._inputs import Input, SlapEdge
from referee.messages._outputs import Output, SettingsChanged, Summarised, Taped
from referee.messages._problems import Device
from referee.messages._settings import Settings
from referee.messages._views import View
from referee.table._problems import Problems


class Stage:
    """The stack of scenes, and what they all share: the time, the settings and the outputs."""

    def __init__(
        self, capabilities: Capabilities, settings: Settings, chance: Random, now_us: int
    ) -> None:
        self.capabilities = capabilities
        self.settings = settings
        self.chance = chance
        self.now_us = now_us
        self.problems = Problems()
        self.filming = False  # the user has asked for games under the camera to be recorded
        self.to_save = 0  # how many `Taped` and `Summarised` there have been
        self.saved: int | None = None  # how many of them are on the disk; None without a store
        self.scenes: list[Scene] = []
        self.outputs: list[Output] = []

    def emit(self, output: Output) -> None:
        self.outputs.append(output)
        self.to_save += isinstance(output, Taped | Summarised)

    def remember(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.emit(SettingsChanged(self.settings))

    def open(self, scene: "Scene") -> None:
        if self.scenes:
            self.scenes[-1].covered()
        self.scenes.append(scene)
        scene.uncovered()

    def back(self) -> None:
        self.back_to(self.scenes[max(0, len(self.scenes) - 2)])

    def back_to(self, scene: "Scene") -> None:
        if self.scenes[-1] is not scene:
            while self.scenes[-1] is not scene:
                self.scenes.pop().closed()
            scene.uncovered()

    def home(self) -> None:
        self.back_to(self.scenes[0])


class Scene(ABC):
    """One screen of the box, and what it does with each input.

    Every method but `view` may be left out. The time of a call is `stage.now_us`.
    """

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    # Called on the top scene only

    @abstractmethod
    def view(self) -> View: ...

    def key(self, key: str) -> None:
        """Take one of the sixteen keys."""

    def typed(self, text: str) -> bool:
        """Take text from a keyboard. Returns whether it was used as text, and so is not a key."""
        return False

    def press(self, button: int, us: int) -> None:
        """Take a debounced press of a slap button."""

    def flip(self, button: int) -> None:
        """Take a debounced press of a flip button; 0 is the shared one."""

    def edge(self, edge: SlapEdge, *, begins: bool) -> None:
        """Take a slap button's raw edge, which `begins` what may be a press or does not."""

    # Called on every scene in the stack

    def hear(self, heard: Input) -> None:
        """Take a tag, a card from the camera, or word that a frame has reached the screen."""

    def run(self) -> None:
        """Do whatever has come due."""

    @property
    def deadline_us(self) -> int | None:
        """When `run` next has something to do."""
        return None

    @property
    def needs(self) -> Device | None:
        """The device that must run for this scene, such as the reader or the camera."""
        return None

    def name_at(self, button: int) -> str | None:
        return None

    def uncovered(self) -> None:
        """Called when this scene comes to the top."""

    def covered(self) -> None:
        """Called when another scene opens over this one."""

    def closed(self) -> None:
        """Called when this scene leaves the stack."""
