"""Listens to a reader of unknown kind and speed, and says what it looks like."""

import contextlib
import itertools
import select
from collections.abc import Iterator
from typing import Final, NamedTuple

from referee.devices.readers.em4100 import ID12, RDM6300, has_frame
from referee.devices.readers.kinds import KINDS
from referee.devices.readers.line import PAUSE_US, Line
from referee.devices.readers.pn532 import ACK_FRAME, GREETING
from referee.devices.readers.port import MISSING, PORT_ERRORS, UNPLUGGED, open_port, why_not_open
from referee.errors import RefereeError
from referee.runtime.source import clock_us

BAUDS: Final = (9600, 115200, 19200, 38400, 57600, 4800, 2400)  # the commonest first
_PAUSE_S: Final = 0.03  # longer than a USB adapter's batches, shorter than a reader's repeats
_ANSWER_WITHIN_S: Final = 0.2
_LONGEST_BURST: Final = 256
_TRIES: Final = 2  # the first burst at a speed may be the tail of a frame


class Burst(NamedTuple):
    """Bytes that came together, the speed at which they were read, and whose they look like."""

    us: int
    data: bytes
    baud: int
    kind: str | None


def kind_of(data: bytes) -> str | None:
    """The kind of reader that would send these bytes, if any would."""
    if ACK_FRAME in data:
        return "pn532"
    if has_frame(data, RDM6300):
        return "rdm6300"
    if has_frame(data, ID12):
        return "id12"
    line = Line()  # it has no checksum, so it is the last guess
    reads = [*line.step(data, 0).reads, *line.step(b"", PAUSE_US).reads]
    return "line" if reads and _is_text(data) else None


def _is_text(data: bytes) -> bool:
    return all(0x20 <= byte < 0x7F or byte in b"\x02\x03\r\n\t" for byte in data)


class Survey:
    """An open port, whose speed is changed for as long as its bytes make no sense."""

    def __init__(self, path: str, baud: int) -> None:
        self._path = path
        self._bauds = itertools.cycle(dict.fromkeys((baud, *BAUDS)))
        try:
            self._port = open_port(path, baud)
        except (*PORT_ERRORS, ValueError, OverflowError) as error:
            raise RefereeError(why_not_open(error, MISSING).given(port=path, baud=baud)) from None
        # A PN532 speaks only when it is spoken to.
        with self._unplugging():
            self._port.baudrate = KINDS["pn532"].baud
            self._port.write(GREETING)
            self._answer = self._burst(_ANSWER_WITHIN_S)
            if self._answer.kind != "pn532":
                self._port.baudrate = next(self._bauds)

    def close(self) -> None:
        with contextlib.suppress(*PORT_ERRORS):
            self._port.close()

    def bursts(self) -> Iterator[Burst]:
        if self._answer.kind == "pn532":
            yield self._answer
        senseless = 0
        with self._unplugging():
            while True:
                if not (burst := self._burst(_ANSWER_WITHIN_S)).data:
                    continue
                senseless = 0 if burst.kind else senseless + 1
                if senseless == _TRIES:
                    senseless = 0
                    with contextlib.suppress(ValueError):  # the port cannot run at that speed
                        self._port.baudrate = next(self._bauds)
                yield burst

    def _burst(self, within_s: float) -> Burst:
        data = b""
        while len(data) < _LONGEST_BURST:
            if not select.select([self._port], [], [], _PAUSE_S if data else within_s)[0]:
                break
            data += self._port.read(_LONGEST_BURST)
        return Burst(clock_us(), data, self._port.baudrate, kind_of(data))

    @contextlib.contextmanager
    def _unplugging(self) -> Iterator[None]:
        try:
            yield
        except PORT_ERRORS:
            self.close()
            raise RefereeError(UNPLUGGED.given(port=self._path)) from None
