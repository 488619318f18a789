"""Readers of 125 kHz tags, which frame the same numbers in nearly the same way."""

import functools
import operator
import re
from typing import Final

from referee.devices.readers.wire import NoiseMeter, WireFault, WireStep, tag_named
from referee.messages.inputs import TagRead

_START: Final = b"\x02"
_LONGEST_FRAME: Final = 16

# The XOR of all of a frame's named fields is zero. Those named `…_hex` are sent as text.
_TAG_HEX: Final = rb"\x02(?P<tag_hex>[0-9A-Fa-f]{10})"
_ALL_HEX: Final = _TAG_HEX + rb"(?P<checksum_hex>[0-9A-Fa-f]{2})"
ID12: Final = (_ALL_HEX + rb"\r\n\x03",)
RDM6300: Final = (
    _ALL_HEX + rb"\x03",
    _TAG_HEX + rb"(?P<checksum>.)\x03",  # other boards that are sold under the name
    rb"\x02(?P<length>\x0a)(?P<card_type>.)(?P<tag>.{5})(?P<checksum>.)\x03",  # a 7941E
)


def _checked_tag(frame: re.Match[bytes]) -> bytes | None:
    fields = {
        name.removesuffix("_hex"): bytes.fromhex(sent.decode()) if name.endswith("_hex") else sent
        for name, sent in frame.groupdict().items()
    }
    return None if functools.reduce(operator.xor, b"".join(fields.values())) else fields["tag"]


def has_frame(data: bytes, shapes: tuple[bytes, ...]) -> bool:
    """Whether a good frame is among the bytes, even one that names no tag."""
    frames = (frame for shape in shapes for frame in re.finditer(shape, data, re.DOTALL))
    return any(map(_checked_tag, frames))


class Em4100:
    """The protocol of a 125 kHz reader that sends frames of any of these shapes."""

    wake_us = None
    pending_us = None  # a read is dated by its last byte, so half a frame holds nothing back

    def __init__(self, shapes: tuple[bytes, ...]) -> None:
        self._shapes = [re.compile(shape, re.DOTALL) for shape in shapes]
        self._rest = b""
        self._meter = NoiseMeter()

    @property
    def trouble(self) -> WireFault | None:
        return self._meter.trouble

    def step(self, data: bytes, now_us: int) -> WireStep:
        data = self._rest + data
        reads, used, after = [], 0, 0
        while (start := data.find(_START, after)) >= 0:
            after = start + 1
            frame = next(filter(None, (shape.match(data, start) for shape in self._shapes)), None)
            if frame and (number := _checked_tag(frame)):
                after = used = frame.end()
                self._meter.good_frame()
                if tag := tag_named(number):
                    reads.append(TagRead(now_us, tag))
        start = data.find(_START, max(used, len(data) - _LONGEST_FRAME + 1))
        self._rest = data[start:] if start >= 0 else b""
        self._meter.noise(len(data) - used - len(self._rest), now_us)
        return WireStep(reads)
