"""Scenes, and the stack that they stand in. The top one has the keys and the screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any, Final

from referee.messages.cameras import FoundCamera
from referee.messages.capabilities import Capabilities
from referee.messages.dates import Moment, Today
from referee.messages.inputs import Input, SlapEdge
from referee.messages.keys import AGAIN, AGAIN_AMONG_DIGITS, NO, YES
from referee.messages.outputs import (
    Cue,
    Output,
    SettingsChanged,
    Signal,
    Summarised,
    Taped,
    UseLanguage,
)
from referee.messages.problems import Device
from referee.messages.settings import Settings
from referee.messages.spelling import key_letters
from referee.messages.stick import StickState
from referee.messages.story import Match
from referee.messages.summary import Summary
from referee.messages.views import View
from referee.table.ui.problems import Problems
from referee.table.ui.stray_keys import StrayKeys
from referee.table.ui.timers import BoxClock, Timer, Timers, next_to_ring
from referee.text.language import ENGLISH
from referee.text.wording import Text, Wording

_NOTICE_US: Final = 4_000_000


class Stage:
    """The stack of scenes, and what they all share: the time, the settings and the outputs."""

    def __init__(
        self, capabilities: Capabilities, settings: Settings, chance: Random, now_us: int
    ) -> None:
        self.capabilities = capabilities
        self.settings = settings
        self.chance = chance
        self.clock = BoxClock(now_us)
        self.today = Today()
        self.last_play: Moment | None = None  # from before this run, until the evening is settled
        self.problems = Problems()
        self.sticks = StickState()
        self.key_letters = key_letters(ENGLISH)
        self.cameras: tuple[FoundCamera, ...] = ()  # those that are plugged in
        self.filming = False  # the user has asked for games under the camera to be recorded
        self.to_save = 0  # how many `Taped` and `Summarised` there have been
        self.saved: int | None = None  # how many of them are on the disk; None without a store
        self.summary = Summary()  # the latest game, as it was last summed up
        self.matches: dict[str, Match | None] = {}  # the latest match at each game
        self.scenes: list[Scene] = []
        self.outputs: list[Output] = []
        self.on_cue: Callable[[Cue], object] = lambda _: None  # for the lamps, which cannot wait
        self.stray_keys = StrayKeys()
        self._language_in_use = ENGLISH.code
        self._notice: Wording = ""
        self._timers = Timers(self.clock)
        self._notice_shows = self._timers.add()

    @property
    def now_us(self) -> int:
        return self.clock.us

    @property
    def language(self) -> str:
        """The code of the chosen language, or else of the system's."""
        chosen, has = self.settings.language, self.capabilities
        return chosen if chosen and chosen in has.languages else has.system_language

    @property
    def due_us(self) -> int | None:
        """When the next timer rings."""
        return due[0] if (due := self._next_timer()) else None

    def run_until(self, us: int) -> None:
        """Move the clock on, and ring each timer on the way at its own time."""
        clock = self.clock
        us = max(clock.us, us)
        while (due := self._next_timer()) and due[0] <= us:
            clock.us = max(clock.us, due[0])
            due[1].ring()
        clock.us = us

    def _next_timer(self) -> tuple[int, Timer] | None:
        return next_to_ring([self._timers, *[scene.timers for scene in self.scenes]])

    def emit(self, output: Output) -> None:
        self.outputs.append(output)
        if isinstance(output, Cue):
            self.on_cue(output)
        self.to_save += isinstance(output, Taped | Summarised)
        if isinstance(output, Summarised):
            self.summary = output.summary

    def remember(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.emit(SettingsChanged(self.settings))
        if self.language != self._language_in_use:
            self._language_in_use = self.language
            self.emit(UseLanguage(self.language))

    def notify(self, text: Wording) -> None:
        """Show a notice for a few seconds, over whatever scene is on top."""
        self._notice = text
        self._notice_shows.start(_NOTICE_US)

    def refuse(self, why: Wording, *buttons: int) -> None:
        """Say why a press did nothing, and sound it for those whose eyes are on the cards."""
        self.notify(why)
        self.emit(Cue(Signal.IGNORED, buttons))

    @property
    def notices(self) -> tuple[Wording, ...]:
        return (self._notice,) if self._notice_shows.running else ()

    def key(self, key: str) -> None:
        """Play a key to the top scene, unless it is a stray one."""
        if not self.stray_keys.admits(key, self.now_us):
            return
        top, depth = self.scenes[-1], len(self.scenes)
        top.key(key)
        if key == YES and self.scenes[-1] is not top:
            self.answered()
        elif key == NO and len(self.scenes) < depth and self.scenes[-1].in_play:
            self.answered(NO)

    def answered(self, key: str = YES) -> None:
        """Note that `#` or `*` has answered something, so that a repeat of it is a stray key."""
        self.stray_keys.answered(key, self.now_us)

    def interrupted(self) -> None:
        """Note that the keys for cards have changed their meaning, while some may be on the way."""
        self.stray_keys.interrupted(self.now_us)

    def open(self, scene: "Scene") -> None:
        if self.scenes:
            self.scenes[-1].covered()
        self.scenes.append(scene)
        self.stray_keys.after_a_menu = True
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
        self.timers = Timers(stage.clock)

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
                why = Text("The game is paused: {name}'s slap does not count", name=name)
                self.stage.refuse(why, button)

    def flip(self, button: int) -> None:
        """Take a debounced press of a flip button; 0 is the shared one."""

    def edge(self, edge: SlapEdge, *, begins: bool) -> None:
        """Take a slap button's raw edge, which `begins` what may be a press or does not."""

    @property
    def commentated(self) -> bool:
        """Whether it says for itself what is changing, so that the narrator need not."""
        return False

    @property
    def again_keys(self) -> str:
        """The keys that the narrator may take, unless the view gives them a job."""
        return AGAIN + AGAIN_AMONG_DIGITS

    # Called on every scene in the stack

    def hear(self, heard: Input) -> None:
        """Take any other input, such as a tag, a card from the camera or a device's status."""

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
