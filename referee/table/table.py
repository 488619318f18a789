"""The whole box without its devices: inputs and time go in; a view, lamps and outputs come out."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Final

from referee.messages.inputs import (
    FlipEdge,
    Input,
    KeyPress,
    KeysSpell,
    PadEdge,
    PadPlugged,
    SlapEdge,
    Status,
    StopAsked,
    Typed,
)
from referee.messages.keys import KeyDevice
from referee.messages.outputs import Cue, LogLine, Output, ProblemChanged, Quit
from referee.messages.problems import VOICE_OUT, Device
from referee.messages.views import RatScrewView, SeatingView, View
from referee.table.button_health import ButtonHealth, Fault
from referee.table.lamp_patterns import LampPatterns
from referee.table.narrator import Narrator
from referee.table.pad_seats import PadSeats
from referee.table.ui.stage import Stage
from referee.text.wording import Text, Wording
from referee.timing.in_order import InOrder, earliest
from referee.timing.switch import Switch, Touch

_Button = tuple[type[SlapEdge | FlipEdge], int]
_SLAPPED_AT: Final = (SeatingView, RatScrewView)
_FAULTS: Final = {
    Fault.STUCK: Text("Button {button} is stuck"),
    Fault.CHATTERING: Text("Button {button} is chattering"),
}


class Table:
    """The pure heart of the box. It puts inputs in time order, and plays them to the scenes."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._arrived: InOrder[Input] = InOrder()
        self._switches: dict[_Button, Switch] = defaultdict(
            lambda: Switch(stage.capabilities.quiet_ms * 1000)
        )
        self._touches: dict[_Button, Touch] = {}  # undecided, in the order in which they began
        self._health: dict[int, ButtonHealth] = defaultdict(ButtonHealth)
        self._pad_seats = PadSeats(stage)
        self._by_usb: dict[int, bool] = {}  # what began each slap button's latest touch
        self._lamp_patterns = LampPatterns()
        self.narrator = Narrator(stage, self.view)
        self._device = stage.capabilities.keys
        self._typed_us: int | None = None
        self.on_cue: Callable[[], object] = lambda: None  # `lit` may have changed, in mid-run
        stage.on_cue = self._show

    def add(self, heard: Input) -> None:
        """Inputs may come in any order. They wait for `run_until`."""
        self._arrived.add(
            self.stage.now_us if isinstance(heard, Status | StopAsked) else heard.us, heard
        )

    def run_until(self, us: int) -> list[Output]:
        """Act on everything up to a time that every source has passed."""
        for at_us, heard in self._arrived.through(us):
            self._pass_time(at_us)
            self._act_on(heard)
        self._pass_time(us)
        self.narrator.hear(self.stage.outputs)
        if not self._touches:  # this work would hold up a press that is being debounced
            self.stage.problems.expire(self.stage.now_us, self.needs)
            self.narrator.follow()
        return self._take_outputs()

    def close(self) -> list[Output]:
        while self.stage.scenes:
            self.stage.scenes.pop().closed()
        return self._take_outputs()

    @property
    def deadline_us(self) -> int | None:
        """How far time must run before anything more can happen."""
        return earliest(
            self._arrived.next_us,
            self.stage.due_us,
            self._lamp_patterns.deadline_us(self.stage.now_us),
            *(self._switches[button].deadline_us for button in self._touches),
        )

    @property
    def lit(self) -> frozenset[int]:
        return self._lamp_patterns.lit(self.stage.now_us)

    @property
    def needs(self) -> frozenset[Device]:
        return frozenset(scene.needs for scene in self.stage.scenes if scene.needs)

    def view(self) -> View:
        view = self.stage.scenes[-1].view()
        pads = self._pad_seats.notices() if isinstance(view.scene, _SLAPPED_AT) else ()
        faults = *self._button_faults(), *self.stage.problems.notices
        notices = (*self.stage.notices, *view.notices, *pads, *faults)
        return replace(view, notices=notices, device=self._device, language=self.stage.language)

    def _take_outputs(self) -> list[Output]:
        outputs, self.stage.outputs = self.stage.outputs, []
        return outputs

    def _show(self, cue: Cue) -> None:
        self._lamp_patterns.show(cue, self.stage.now_us)
        self.on_cue()

    def _pass_time(self, us: int) -> None:
        stage = self.stage
        stage.run_until(us)
        for (kind, number), touch in list(self._touches.items()):
            self._switches[kind, number].run_until(us)
            if touch.pressed is not None:
                del self._touches[kind, number]
            if touch.pressed and kind is FlipEdge:
                stage.scenes[-1].flip(number)
            elif touch.pressed:
                self._pad_seats.pressed(number, by_usb=self._by_usb[number])
                self.narrator.pressed()
                stage.scenes[-1].press(number, touch.us)

    def _act_on(self, heard: Input) -> None:
        top = self.stage.scenes[-1]
        match heard:
            case SlapEdge() | FlipEdge():
                top.hear(heard)  # as it came, for the wiring test
                self._edge(heard, by_usb=self._is_a_key(heard))
            case PadEdge():
                top.hear(heard)
                if edge := self._pad_seats.slap(heard):
                    self._edge(edge, by_usb=True)
            case PadPlugged():
                self._pad_seats.plugged(heard)
            case Typed(us, text):
                self._typed_us = None
                if top.typed(text):
                    self._typed_us, self._device = us, KeyDevice.KEYBOARD
                    self.narrator.pressed()
            case KeyPress(us, key, device):
                self._device = device
                is_text = us == self._typed_us and device is KeyDevice.KEYBOARD and key.isalnum()
                if not (is_text or self.narrator.takes(key)):
                    self.stage.key(key)
                    self._pad_seats.forget_freed_seats()
            case Status():
                self._report(heard)
                self._tell_every_scene(heard)
            case KeysSpell(_, letters):
                self.stage.key_letters = letters
            case StopAsked():
                self.stage.emit(Quit())
            case _:
                self._tell_every_scene(heard)

    def _tell_every_scene(self, heard: Input) -> None:
        for scene in list(self.stage.scenes):
            scene.hear(heard)

    def _report(self, status: Status) -> None:
        if line := self.stage.problems.report(status, self.stage.now_us):
            self.stage.emit(LogLine(line))
            self.stage.emit(ProblemChanged(status))
            if status.kind == VOICE_OUT and status.problem:
                self.stage.notify(status.problem)

    def _is_a_key(self, edge: SlapEdge | FlipEdge) -> bool:
        capabilities = self.stage.capabilities
        unwired = (
            isinstance(edge, SlapEdge) and edge.resolution_us != capabilities.wired_resolution_us
        )
        return unwired or edge.button > capabilities.wired_buttons

    def _edge(self, edge: SlapEdge | FlipEdge, *, by_usb: bool) -> None:
        button = type(edge), edge.button
        if isinstance(edge, SlapEdge) and not self._health[edge.button].trusts(edge):
            edge = replace(edge, closed=False)  # to a game, a chattering button is an open one
            if not self._switches[button].closed:
                return
        touch = self._switches[button].edge(edge.us, closed=edge.closed)
        if touch:
            self._touches[button] = touch
        if isinstance(edge, SlapEdge):
            if touch:
                self._by_usb[edge.button] = by_usb
            if touch and by_usb:
                self._pad_seats.note_resolution(edge)
            begins = touch is not None and edge.button != self._pad_seats.asked()
            self.stage.scenes[-1].edge(edge, begins=begins)

    def _button_faults(self) -> list[Wording]:
        faults: list[Wording] = []
        for button, health in sorted(self._health.items()):
            if fault := health.fault(self.stage.now_us):
                names = (scene.name_at(button) for scene in reversed(self.stage.scenes))
                name = next(filter(None, names), None)
                which = f"{button} ({name})" if name else button
                faults.append(_FAULTS[fault].given(button=which))
        return faults
