"""Scenes, and the stack that they stand in. The top one has the keys and the screen."""

from abc import ABC, abstractmethod
from dataclasses import replace
from random import Random
from typing import Any

from referee.table._inputs import Input, SlapEdge
from referee.table._kit import Kit
from referee.table._memory import Memory
from referee.table._outputs import Output, Remembered, Summed, Taped
from referee.table._views import View


class Stage:
    def __init__(self, kit: Kit, memory: Memory, chance: Random, now_us: int) -> None:
        self.kit = kit
        self.memory = memory
        self.chance = chance
        self.now_us = now_us
        self.problems: dict[str, str] = {}  # by device
        self.filming = False  # the user has asked for games under the camera to be recorded
        self.to_save = 0  # how many `Taped` and `Summed` there have been
        self.saved: int | None = None  # how many of them are on the disk; None without a store
        self.scenes: list[Scene] = []
        self.outputs: list[Output] = []

    def emit(self, output: Output) -> None:
        self.outputs.append(output)
        self.to_save += isinstance(output, Taped | Summed)

    def remember(self, **changes: Any) -> None:
        self.memory = replace(self.memory, **changes)
        self.emit(Remembered(self.memory))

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
    """Each method but `view` may be left out. The time of a call is `stage.now_us`."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    # Only the top scene

    @abstractmethod
    def view(self) -> View: ...

    def key(self, key: str) -> None:
        """One of the sixteen keys."""

    def typed(self, text: str) -> bool:
        """Text from a keyboard. Returns whether it is taken as text, and so is not also a key."""
        return False

    def press(self, button: int, us: int) -> None:
        """A slap button, debounced."""

    def flip(self, button: int) -> None:
        """A flip button, debounced; 0 is the shared one."""

    def edge(self, edge: SlapEdge, *, begins: bool) -> None:
        """A slap button's raw edge, and whether it `begins` what may be a press."""

    # Every scene in the stack

    def hear(self, heard: Input) -> None:
        """A tag, a card from the camera, or a frame reaching the screen."""

    def run(self) -> None:
        """Time has passed."""

    @property
    def deadline_us(self) -> int | None:
        """When `run` next has something to do."""
        return None

    @property
    def needs(self) -> str | None:
        """The device that must run for this scene: "reader" or "camera"."""
        return None

    def name_at(self, button: int) -> str | None:
        return None

    def uncovered(self) -> None:
        """It has come to the top."""

    def covered(self) -> None:
        """Another has opened over it."""

    def closed(self) -> None:
        """It has left the stack."""
