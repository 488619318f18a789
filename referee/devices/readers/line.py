"""Bar-code scanners and home-made readers: a line of text for each read.

There is no checksum, so noise is told by its shape: bytes that are not printable ASCII, a lone
character, a line too long. What follows noise on the same line may be a good code or the stump
of a damaged one. It is believed if it is a card's name, or if it is too long to be chance and no
text came before the noise.
"""

from referee.controls.codes import CARD_CODES, without_markers
from referee.devices.readers.wire import NoiseMeter, WireFault, WireStep
from referee.messages.inputs import TagRead

PAUSE_US = 60_000  # above a USB adapter's 16 ms batches, below a GM65's 100 ms between reads
LONGEST = 128
_SHORTEST = 2
_SHORTEST_AFTER_NOISE = 4
_ENDINGS = b"\r\n\t"
_PRINTABLE = range(0x20, 0x7F)
_STX, _ETX = 2, 3  # some scanners wrap each code in these


class Line:
    """The protocol of a reader that sends lines, ended by CR, LF, TAB, ETX or only a pause."""

    def __init__(self) -> None:
        self._meter = NoiseMeter()
        self._last_us = 0
        self._text = ""  # since the last byte of noise
        self._noisy = False
        self._broken = False  # noise came after some text
        self._wrapped = False  # an STX has come, and its ETX has not

    @property
    def wake_us(self) -> int | None:
        return self._last_us + PAUSE_US if self._text or self._noisy else None

    @property
    def pending_us(self) -> int | None:
        # Each byte moves this on, so no line holds a ruling for longer than one pause.
        return self._last_us if self._code() else None

    @property
    def trouble(self) -> WireFault | None:
        return self._meter.trouble

    def step(self, data: bytes, now_us: int) -> WireStep:
        reads = self._end_line() if now_us - self._last_us >= PAUSE_US else []
        for byte in data:
            self._last_us = now_us
            if byte in _ENDINGS or (byte == _ETX and self._wrapped):
                self._wrapped &= byte != _ETX
                reads += self._end_line()
            elif byte == _STX and not (self._text or self._broken):
                self._meter.noise(1, now_us)  # unless a code follows
                self._wrapped = True
            elif byte not in _PRINTABLE:
                self._meter.noise(len(self._text) + 1, now_us)
                self._noisy = True
                self._broken |= bool(self._text)
                self._text = ""
            elif len(self._text) <= LONGEST:
                self._text += chr(byte)
            else:
                self._meter.noise(1, now_us)
        return WireStep(reads)

    def _end_line(self) -> list[TagRead]:
        code, length = self._code(), len(self._text)
        self._text, self._noisy, self._broken = "", False, False
        if code is None:
            self._meter.noise(length, self._last_us)
            return []
        self._meter.good_frame()
        return [TagRead(self._last_us, code)]

    def _code(self) -> str | None:
        """What the line would read as if it ended here."""
        code = without_markers(self._text.strip())
        if len(self._text) > LONGEST:
            return None
        if code in CARD_CODES:
            return code
        shortest = _SHORTEST_AFTER_NOISE if self._noisy else _SHORTEST
        return code if len(code) >= shortest and not self._broken else None
