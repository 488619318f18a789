"""The wiring test: everything that is pressed or read shows, with each button's bounce."""

from dataclasses import dataclass, replace
from typing import Final

from referee.messages.inputs import Input, PadEdge, SlapEdge, TagRead
from referee.messages.keys import KEYPAD_ROWS, NO, KeyDevice
from referee.messages.outputs import Cue, Signal
from referee.messages.problems import Device
from referee.messages.views import Hint, ListView, Row, Tone, View
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Text, Wording, joined
from referee.timing.in_order import earliest
from referee.timing.switch import Switch, Touch

_BURST_GAP_US: Final = 10_000  # edges closer than this are one movement of the contact
_IDLE_US: Final = 120_000_000  # an idle test ends by itself, in case its way out is miswired
_LONGEST_TAG: Final = 24
_COLUMNS: Final = (
    Text("Button"),
    Text("Now"),
    Text("Presses"),
    Text("Most bounces"),
    Text("Longest bounce"),
    Text("Noise"),
    Text("Flips"),
)


@dataclass(frozen=True, slots=True)
class _Figures:
    """What has been counted and measured of one button."""

    presses: int = 0
    noise: int = 0
    bounces: int = 0
    bounce_us: int = 0


class _Probe:
    """A watch on one button's raw edges, through the same debounce as a game."""

    def __init__(self, quiet_us: int) -> None:
        self.switch = Switch(quiet_us)
        self._before = _Figures()  # of the bursts before this one
        self._touches: list[Touch] = []
        self._began_us = self._last_us = self._edges = 0

    def edge(self, edge: SlapEdge) -> None:
        self.switch.run_until(edge.us)
        if not self._edges or edge.us - self._last_us >= _BURST_GAP_US:
            self._before, self._touches = self.figures, []
            self._began_us, self._edges = edge.us, 0
        self._last_us = edge.us
        self._edges += 1
        if touch := self.switch.edge(edge.us, closed=edge.closed):
            self._touches.append(touch)

    @property
    def figures(self) -> _Figures:
        before, verdicts = self._before, [touch.pressed for touch in self._touches]
        figures = replace(
            before,
            presses=before.presses + verdicts.count(True),
            noise=before.noise + verdicts.count(False),
        )
        if self._edges < 3 or (verdicts and True not in verdicts):  # clean, or only noise
            return figures
        return replace(
            figures,
            bounces=max(before.bounces, (self._edges - 1) // 2),
            bounce_us=max(before.bounce_us, self._last_us - self._began_us),
        )


class WiringTest(Scene):
    """The scene that shows every press, key and read, for checking the wiring."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._probes: dict[int, _Probe] = {}
        self._flips: dict[int, int] = {}
        self._untried = list("".join(KEYPAD_ROWS))
        self._key = self._tag = ""
        self._pad: Wording = ""
        self._idle = self.timers.add(stage.back)
        self._idle.start(_IDLE_US)
        self._settling = self.timers.add(self._settle)

    @property
    def needs(self) -> Device | None:
        return Device.READER if self.stage.capabilities.reader else None

    @property
    def again_keys(self) -> str:
        return ""  # every key is being tested

    def _settle(self) -> None:
        """Decide each touch whose time has come, and wait for the next."""
        switches = [probe.switch for probe in self._probes.values()]
        for switch in switches:
            switch.run_until(self.stage.now_us)
        self._settling.start_at(earliest(*(switch.deadline_us for switch in switches)))

    def key(self, key: str) -> None:
        if key == self._key == NO:
            self.stage.back()
            return
        self._key = key
        self._untried = [other for other in self._untried if other != key]
        self._acknowledge(Cue(Signal.CARD))

    def press(self, button: int, us: int) -> None:
        self._acknowledge(Cue(Signal.SEATED, (button,)))

    def flip(self, button: int) -> None:
        self._flips[button] = self._flips.get(button, 0) + 1
        self._acknowledge(Cue(Signal.CARD))

    def hear(self, heard: Input) -> None:
        match heard:
            case SlapEdge():
                quiet_us = self.stage.capabilities.quiet_ms * 1000
                self._probes.setdefault(heard.button, _Probe(quiet_us)).edge(heard)
                self._settle()
            case PadEdge(button=button, closed=True):
                self._pad = Text("Pad {pad}, button {number}", pad=button.pad, number=button.number)
                self._idle.start(_IDLE_US)
            case TagRead(tag=tag):
                card = self.stage.settings.deck.get(tag)
                self._tag = f"{tag[:_LONGEST_TAG]}{f' ({card})' if card else ''}"
                self._idle.start(_IDLE_US)

    def view(self) -> View:
        capabilities = self.stage.capabilities
        buttons = range(1, max(capabilities.buttons, *self._probes, *self._flips, 1) + 1)
        label = capabilities.keys.label if capabilities.keys is KeyDevice.SMALL_KEYPAD else str
        to_try = joined(" ", map(label, self._untried))
        keys = (
            Text("Key: {key}", key=label(self._key)) if self._key else Text("Key: none yet"),
            Text("Still to try: {keys}", keys=to_try) if to_try else Text("All 16 work"),
        )
        tag = Text("Tag: {tag}", tag=self._tag) if self._tag else Text("Tag: none yet")
        others = (
            Text("Shared flip button: {presses}", presses=self._flips.get(0, 0)),
            tag if capabilities.reader else "",
            self._pad,
        )
        text = joined(". ", keys), joined(". ", others)
        rows = tuple(map(self._row, buttons))
        scene = ListView(Text("Wiring test"), _COLUMNS, rows, text, word_columns=(1,))
        return View(
            scene,
            (Hint(NO, Text("again to leave") if self._key == NO else Text("twice to leave")),),
        )

    def _row(self, button: int) -> Row:
        flips = str(self._flips.get(button, "–"))
        if (probe := self._probes.get(button)) is None:
            return Row((str(button), Text("untried"), "–", "–", "–", "–", flips))
        figures = probe.figures
        cells = (
            str(button),
            Text("down") if probe.switch.closed else Text("up"),
            str(figures.presses),
            str(figures.bounces),
            Text("{ms:.1f} ms", ms=figures.bounce_us / 1000),
            str(figures.noise),
            flips,
        )
        tone = Tone.GOOD if probe.switch.closed else Tone.BAD if figures.noise else Tone.PLAIN
        return Row(cells, tone=tone)

    def _acknowledge(self, cue: Cue) -> None:
        self._idle.start(_IDLE_US)
        self.stage.emit(cue)
