"""What a device that is plugged in means to the table: a keyboard, a pad, or both."""

from typing import Final

from referee.config import Config
from referee.controls.bursts import ON_THE_BOX
from referee.controls.keyboard import Keyboard
from referee.controls.pads import PadRoll
from referee.controls.strokes import PLACES, Stroke
from referee.devices.usb.event_device import EventDevice, KeyEvent
from referee.devices.usb.layout import Layout
from referee.messages.inputs import Input

_PAD_BUTTONS: Final = (*range(0x120, 0x140), *range(0x2C0, 0x2E8))  # joysticks', pads' and spare
_NUMBERED_BUTTONS: Final = range(0x100, 0x10A)  # some keyboards claim these too
_TYPING_KEYS: Final = frozenset(range(1, 112))  # a lid or a power button has none of these


def is_keyboard(device: EventDevice) -> bool:
    return not _TYPING_KEYS.isdisjoint(device.codes)


def is_pad(device: EventDevice) -> bool:
    return not device.codes.isdisjoint(_PAD_BUTTONS)


def _without_doubtful_presses(first_events: list[KeyEvent]) -> list[KeyEvent]:
    """Some pads say nothing until a button moves, and only then show one that was always down."""
    first_report = [event for event in first_events if event.us == first_events[0].us]
    return first_events[len(first_report) :] if len(first_report) > 1 else first_events


class Plugged:
    """A device that is being read. Every key of a keyboard encoder is a pad's button."""

    def __init__(self, device: EventDevice, config: Config, layout: Layout, roll: PadRoll) -> None:
        self.device, self._layout, self._roll = device, layout, roll
        self.keyboard = Keyboard(config, ON_THE_BOX)
        codes = [*_PAD_BUTTONS, *_NUMBERED_BUTTONS] if is_pad(device) else []
        if any(name and name.lower() in device.model.lower() for name in config.keyboard.encoders):
            codes = sorted(device.codes)
        fitted = (code for code in codes if code in device.codes)
        self._buttons = {code: number for number, code in enumerate(fitted, 1)}
        self._has_reported = False
        self._pad, self._news = None, list[Input]()
        if self._buttons:
            self._pad, plugged = roll.arrive(device.model, device.opened_us)
            self._news.append(plugged)

    def hear(self, events: list[KeyEvent], through_us: int) -> list[Input]:
        inputs, self._news, strokes = self._news, [], []
        resolution_us = self.device.resolution_us
        if self._pad and events and not self._has_reported:
            self._has_reported, events = True, _without_doubtful_presses(events)
        for us, code, down in events:
            if self._pad and code in self._buttons:
                inputs += self._pad.move(self._buttons[code], us, resolution_us, closed=down)
            elif code in PLACES:
                name, text = self._layout.move(code, down=down)
                strokes.append(Stroke(us, down, name, PLACES[code], text, resolution_us))
        return inputs + self.keyboard.hear(strokes, through_us)

    def unplugged(self, us: int) -> list[Input]:
        resolution_us = self.device.resolution_us
        inputs = self.hear(self.device.release_all_but(set()), us)
        inputs += self.keyboard.let_go(us, resolution_us)
        return inputs + (self._roll.leave(self._pad, us, resolution_us) if self._pad else [])
