"""The RDM6300 and the ID-12LA, which frame the same 125 kHz tags in nearly the same way."""

import functools
import operator
import re

from referee.devices.readers._wire import NoiseMeter, WireFault, WireStep
from referee.messages._inputs import TagRead

_START = b"\x02"
_DIGITS = 12  # five bytes of tag and one of checksum, in hex


class Em4100:
    """The protocol of a 125 kHz reader: frames of STX, twelve hex digits and `ending`."""

    wake_us = None
    pending_us = None  # a read is dated by its last byte, so half a frame holds nothing back

    def __init__(self, ending: bytes) -> None:
        self._frame = re.compile(b"%b([0-9A-Fa-f]{%d})%b" % (_START, _DIGITS, re.escape(ending)))
        self._length = len(_START) + _DIGITS + len(ending)
        self._rest = b""
        self._meter = NoiseMeter()

    @property
    def trouble(self) -> WireFault | None:
        return self._meter.trouble

    def step(self, data: bytes, now_us: int) -> WireStep:
        data = self._rest + data
        reads, used = [], 0
        for frame in self._frame.finditer(data):
            decoded = bytes.fromhex(frame[1].decode())
            if functools.reduce(operator.xor, decoded) == 0:
                reads.append(TagRead(now_us, decoded[:-1].hex().upper()))
                self._meter.good_frame()
                used = frame.end()
        start = data.rfind(_START, max(used, len(data) - self._length + 1))
        self._rest = data[start:] if start >= 0 else b""
        self._meter.noise(len(data) - used - len(self._rest), now_us)
        return WireStep(reads)
