"""Scenes, and the stack that they stand in. The top one has the keys and the screen."""

from abc import ABC, abstractmethod
from dataclasses import replace
from random import Random
from typing import Any, Final

from referee.messages.capabilities import Capabilities
from referee.messages.inputs import Input, SlapEdge
from referee.messages.keys import NO, YES
from referee.messages.outputs import Cue, Output, SettingsChanged, Signal, Summarised, Taped
from referee.messages.problems import Device
from referee.messages.settings import Settings
from referee.messages.story import Match
from referee.messages.summary import Summary
from referee.messages.views import View
from referee.table.ui.key_guard import KeyGuard
from referee.table.ui.problems import Problems
from referee.text.wording import Wording

_NOTICE_US: Final = 4_000_000


class Stage:
    """The stack of scenes, and what they all share: the time, the settings and the outputs."""

    def __init__(
        self, capabilities: Capabilities, settings: Settings, chance: Random, now_us: int
    ) -> None:
        self.capabilities = capabilities
        self.settings = settings
        self.chance = chance
        self.now_us = now_us
        self.week = ""  # the date of this week's Monday
        self.problems = Problems()
        self.filming = False  # the user has asked for games under the camera to be recorded
        self.to_save = 0  # how many `Taped` and `Summarised` there have been
        self.saved: int | None = None  # how many of them are on the disk; None without a store
        self.summary = Summary(False, "", "", ())  # the latest game, as it was last summed up
        self.matches: dict[str, Match | None] = {}  # the latest match at each game
        self.scenes: list[Scene] = []
        self.outputs: list[Output] = []
        self.key_guard = KeyGuard()
        self._notice: Wording = ""
        self._notice_until_us = now_us

    def emit(self, output: Output) -> None:
        self.outputs.append(output)
        self.to_save += isinstance(output, Taped | Summarised)
        if isinstance(output, Summarised):
            self.summary = output.summary

    def remember(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.emit(SettingsChanged(self.settings))

    def notify(self, text: Wording) -> None:
        """Show a notice for a few seconds, over whatever scene is on top."""
        self._notice, self._notice_until_us = text, self.now_us + _NOTICE_US

    def refuse(self, why: Wording, *buttons: int) -> None:
        """Say why a press did nothing, and sound it for those whose eyes are on the cards."""
        self.notify(why)
        self.emit(Cue(Signal.IGNORED, buttons))

    @property
    def notice_ends_us(self) -> int | None:
        return self._notice_until_us if self.now_us < self._notice_until_us else None

    @property
    def notices(self) -> tuple[Wording, ...]:
        return () if self.notice_ends_us is None else (self._notice,)

    def key(self, key: str) -> None:
        """Play a key to the top scene, unless it only repeats the key that has just answered."""
        if not self.key_guard.admits(key, self.now_us):
            return
        top, to_save, depth = self.scenes[-1], self.to_save, len(self.scenes)
        top.key(key)
        if key == YES and (self.scenes[-1] is not top or self.to_save != to_save):
            self.answered()
        elif key == NO and len(self.scenes) < depth and self.scenes[-1].in_play:
            self.key_guard.guard(NO, self.now_us)

    def answered(self) -> None:
        """Note that a yes was an answer. One that tapes or changes scene is noted anyway."""
        self.key_guard.guard(YES, self.now_us)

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
        """Take a debounced press of a slap button. Over a game in play, it is refused aloud."""
        for scene in self.stage.scenes[:-1]:
            if scene.in_play and (name := scene.name_at(button)):
                self.stage.refuse(f"The game is paused: {name}'s slap does not count", button)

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

    @property
    def in_play(self) -> bool:
        """Whether this is a game that is not over, and so is paused by any scene above it."""
        return False

    def name_at(self, button: int) -> str | None:
        return None

    def uncovered(self) -> None:
        """Called when this scene comes to the top."""

    def covered(self) -> None:
        """Called when another scene opens over this one."""

    def closed(self) -> None:
        """Called when this scene leaves the stack."""
