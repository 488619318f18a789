"""A keyboard or USB numpad: the sixteen keys, text, stand-in buttons, and a reader that types."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from referee.config import Config, KeyboardSection
from referee.controls.bursts import PAUSE_US, SHIFTS, TooFast, codes_in
from referee.controls.codes import is_no_tag
from referee.controls.held import HeldButtons
from referee.controls.strokes import Stroke, is_key_name
from referee.errors import RefereeError
from referee.messages.inputs import FlipEdge, Input, KeyPress, SlapEdge, Status, TagRead, Typed
from referee.messages.keys import NO, YES, KeyDevice
from referee.messages.problems import Device, Lifetime, ProblemKind
from referee.text.wording import Text

_READER_DELAY_MS: Final = 100  # from the card's arrival to the last key of its code
_LONGEST_HOLD_US: Final = 250_000  # a device that never stops typing must not stop the game
_LONGEST_RUN: Final = 1024
_IGNORED: Final = Status(
    ProblemKind(Device.KEYPAD, "too fast", Lifetime.ONE_MINUTE),
    Text(
        "Keys too fast for a hand were ignored. For a card reader, set kind = "
        '"keyboard" in [reader]'
    ),
)

_KEYBOARD: Final = {
    **{char: char.upper() for char in "0123456789abcd#*"},
    "return": YES,
    "backspace": NO,
    "escape": NO,
}
_ALTS: Final = ("left alt", "right alt", "alt gr")
_NUMPAD_DIGITS: Final = [f"[{digit}]" for digit in range(10)]
_NUMPAD_SIGNS: Final = ("[/]", "[-]", "[+]", "[.]", "enter", "[*]")
# With NumLock off, some numpads send the navigation keys themselves.
_NAVIGATION: Final = ("insert", "end", "down", "page down", "left", "clear", "right", "home", "up")
_NUMPAD: Final = {
    **dict(zip((*_NUMPAD_DIGITS, *_NUMPAD_SIGNS), "0123456789ABCD" + YES + NO, strict=True)),
    **dict(zip((*_NAVIGATION, "page up", "delete"), "0123456789D", strict=True)),
}


class _Button(NamedTuple):
    """A slap or flip button, for which a key stands in."""

    slaps: bool  # or else it flips
    number: int

    def __str__(self) -> str:
        if not self.number:
            return "the shared flip key"
        return f"the {'slap' if self.slaps else 'flip'} key of button {self.number}"


def button_keys(keys: KeyboardSection) -> dict[str, _Button]:
    """The button for which each key stands in. Raises if a key cannot."""
    wanted = [
        *((name, _Button(True, number)) for number, name in enumerate(keys.slaps, 1)),
        *((name, _Button(False, number)) for number, name in enumerate((keys.flip, *keys.flips))),
    ]
    buttons: dict[str, _Button] = {}
    for given, button in ((given, button) for given, button in wanted if given):
        name = given.strip().lower()
        if not is_key_name(name):
            fault = "is not a key; use a name such as 'q', 'space' or 'left shift'"
        elif name in _KEYBOARD or name in _NUMPAD:
            fault = (
                "already stands for one of the keypad's sixteen keys; "
                "choose another, or list its device under encoders"
            )
        elif name in buttons:
            fault = f"is also {buttons[name]}; give each its own key"
        else:
            buttons[name] = button
            continue
        raise RefereeError(f"keyboard: {given[:30]!r}, {button}, {fault}")
    return buttons


def reader_delay_us(config: Config) -> int | None:
    """How far a typed code is dated back, or None if the box has no reader that types."""
    if config.reader.kind != "keyboard":
        return None
    return 1000 * (_READER_DELAY_MS if config.reader.delay_ms is None else config.reader.delay_ms)


class Keyboard:
    """Turns one keyboard's strokes into the table's inputs.

    A key waits, keeping its time, until a short pause shows that no reader is typing. A slap key
    waits only if it may be part of a code.
    """

    def __init__(self, config: Config, too_fast: TooFast) -> None:
        self._buttons = button_keys(config.keyboard)
        self._reader_delay_us = reader_delay_us(config)
        self._too_fast = too_fast
        self._run: list[Stroke] = []  # the strokes that wait
        self._pressed: dict[str, _Button] = {}  # by place, since the layout may change meanwhile
        self._alts: set[str] = set()  # the places of the Alt keys that are down
        self._held: HeldButtons[_Button] = HeldButtons()

    @property
    def due_us(self) -> int | None:
        """When to call `hear` again even if nothing moves."""
        return self._run[-1].us + PAUSE_US if self._run else None

    @property
    def waiting_us(self) -> int | None:
        """The time of the earliest stroke that waits. No ruling should pass it."""
        brief = self._run and self._run[-1].us - self._run[0].us < _LONGEST_HOLD_US
        return self._run[0].us if brief else None

    def hear(self, strokes: Iterable[Stroke], through_us: int) -> list[Input]:
        """Take the latest strokes. No more will come from before `through_us`."""
        inputs: list[Input] = []
        for stroke in strokes:
            inputs += self._end_run(stroke.us - stroke.unseen_us)
            if self._run or self._may_begin_a_code(stroke):
                self._run.append(stroke)
            else:
                inputs += self._act_on(stroke)
        return inputs + self._end_run(through_us)

    def let_go(self, us: int, resolution_us: int) -> list[Input]:
        """The keys that are down will never be seen to come up."""
        inputs = self._end_run(us + PAUSE_US)
        self._alts.clear()
        for place in list(self._pressed):
            inputs += self._act_on(Stroke(us, False, place, place, "", resolution_us))
        return inputs

    def _may_begin_a_code(self, stroke: Stroke) -> bool:
        capital = stroke.text.isupper() or stroke.place in SHIFTS  # as in QH
        return stroke.down and (capital or not self._is_button(stroke))

    def _end_run(self, now_us: int) -> list[Input]:
        if (due_us := self.due_us) is None or (now_us < due_us and len(self._run) < _LONGEST_RUN):
            return []
        run, self._run = self._run, []
        codes = codes_in(run, self._too_fast, self._is_button)
        # A key that was down before a reader began must still come up.
        kept = run if codes is None else [stroke for stroke in run if not stroke.down]
        inputs = [heard for stroke in kept for heard in self._act_on(stroke)]
        if codes is None:
            return inputs
        if self._reader_delay_us is None:
            return [*inputs, _IGNORED]
        us = run[-1].us - self._reader_delay_us
        return [*inputs, *(TagRead(us, code) for code in codes if not is_no_tag(code))]

    def _act_on(self, stroke: Stroke) -> list[Input]:
        if stroke.place in _ALTS and not self._is_button(stroke):
            (self._alts.add if stroke.down else self._alts.discard)(stroke.place)
        if not stroke.down:
            released = self._pressed.pop(stroke.place, None)
            return self._edge(released, stroke) if released else []
        if stroke.place in self._pressed:
            return []
        name, text = self._name(stroke), stroke.text
        # Some numpads send = or a bracket as its code: Alt, with digits.
        if self._alts and _NUMPAD.get(name, name).isdigit() and text not in (YES, NO):
            return []
        if name in _NUMPAD:
            return [KeyPress(stroke.us, _NUMPAD[name], KeyDevice.NUMPAD)]
        inputs: list[Input] = [Typed(stroke.us, text)] if text and text.isprintable() else []
        if button := self._buttons.get(name):
            self._pressed[stroke.place] = button
            return inputs + self._edge(button, stroke)
        # What was typed comes first: on many layouts # is Shift and 3.
        if key := text if text in (YES, NO) else _KEYBOARD.get(name):
            inputs.append(KeyPress(stroke.us, key, KeyDevice.KEYBOARD))
        return inputs

    def _edge(self, button: _Button, stroke: Stroke) -> list[Input]:
        if (us := self._held.move(button, stroke.us, closed=stroke.down)) is None:
            return []
        if button.slaps:
            return [SlapEdge(us, button.number, stroke.down, stroke.resolution_us)]
        return [FlipEdge(us, button.number, stroke.down)]

    def _is_button(self, stroke: Stroke) -> bool:
        return self._name(stroke) in self._buttons

    def _name(self, stroke: Stroke) -> str:
        """A key goes by its place where the layout has put no Latin letter or digit there."""
        name, place = stroke.name, stroke.place
        latin = name.isascii() and (name.isalnum() or not place.isalnum())
        return name if latin or name in self._buttons else place
