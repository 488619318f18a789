"""The PN532's dialogue on its serial port.

One command is in flight at a time:

    wake, configure -> limit retries -> poll -> rest -> poll -> release the tag -> rest -> poll ...

A damaged reply is asked for again with a NACK. A command that is refused or unanswered is sent
again, and after three tries the dialogue starts over, since a chip that lost power has forgotten
its set-up. Only an answered poll counts as health. A tag is dated by the poll that found it,
or by the first poll to go unanswered before that one, so that a hiccup never makes a card late.
"""

import enum
from collections.abc import Iterator

from referee.devices.readers.wire import GARBAGE_BYTES, WireFault, WireStep, tag_named
from referee.messages.inputs import TagRead

POLL_EVERY_US = 30_000
REPLY_WITHIN_US = 150_000
SILENT_AFTER_US = 1_000_000
_TRIES = 3

_START = b"\x00\xff"
_ACK = b"\x00\xff"
_NACK = b"\xff\x00"
_ERROR = b"\x7f"
_TO_CHIP, _FROM_CHIP = 0xD4, 0xD5
_WAKE = b"\x55\x55" + bytes(14)
_SEND_AGAIN = b"\x00" + _START + _NACK + b"\x00"


class _Command(enum.Enum):
    """The commands that the box sends to a PN532."""

    CONFIGURE = b"\x14\x01"  # SAMConfiguration: normal mode
    LIMIT_RETRIES = b"\x32\x05\x00\x01\x02"  # RFConfiguration: else a poll waits for ever
    POLL = b"\x4a\x01\x00"  # InListPassiveTarget: one ISO 14443A tag
    RELEASE = b"\x52\x00"  # InRelease

    def frame(self) -> bytes:
        body = bytes([_TO_CHIP, *self.value])
        return bytes([0, *_START, len(body), -len(body) % 256, *body, -sum(body) % 256, 0])

    def is_answered_by(self, body: bytes) -> bool:
        return body.startswith(bytes([_FROM_CHIP, self.value[0] + 1]))


GREETING = _WAKE + _Command.CONFIGURE.frame()
ACK_FRAME = _START + _ACK  # how a PN532 begins every answer


class _Signal(enum.Enum):
    """A frame that carries no reply."""

    ACK = enum.auto()
    REFUSED = enum.auto()  # a NACK or an error frame
    DAMAGED = enum.auto()


class _Frames:
    """A parser that finds frames among padding and noise."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> Iterator[bytes | _Signal]:
        data = self._rest + data
        keep = None  # where the first unfinished frame starts: a good one may lie behind it
        after = 0
        while (start := data.find(_START, after)) >= 0:
            found, end = self._frame_at(data, start)
            after = start + 1
            if end > len(data):
                keep = start if keep is None else keep
            elif isinstance(found, bytes):
                keep, after = None, end
                yield _Signal.REFUSED if found == _ERROR else found
            elif found and keep is None:  # else it may be only some bytes of a tag's number
                yield found
        self._rest = data[max(after, len(data) - 1) if keep is None else keep :]

    @staticmethod
    def _frame_at(data: bytes, start: int) -> tuple[bytes | _Signal | None, int]:
        """The frame's body or meaning, and its end, which is beyond `data` if it is unfinished."""
        body = start + 4
        header = data[start + 2 : body]
        if header in (_ACK, _NACK):
            return _Signal.ACK if header == _ACK else _Signal.REFUSED, body
        if len(header) < 2 or sum(header) != 256:
            return None, body
        end = body + header[0] + 1
        checked = data[body:end]
        # If the line drops a 00, the closing 00 slides into the checksum's place and the sum holds.
        closed = True
        if checked.endswith(b"\x00"):
            closed = data[end : end + 1] == b"\x00"
            if end == len(data):
                return None, end + 1
        return checked[:-1] if closed and sum(checked) % 256 == 0 else _Signal.DAMAGED, end


def _tag_in(reply: bytes) -> str | None:
    """A poll's reply is D5 4B, count, target, ATQA (2), SAK, the UID's length, the UID."""
    if len(reply) < 8 or reply[2] != 1 or reply[7] not in (4, 7, 10):
        return None
    uid = reply[8 : 8 + reply[7]]
    return tag_named(uid) if len(uid) == reply[7] else None


class Pn532:
    """The protocol of a PN532: it polls for tags, and recovers when the chip stops answering."""

    def __init__(self) -> None:
        self.wake_us = 0
        self.pending_us: int | None = None  # since when we have been waiting for a poll's answer
        self.trouble: WireFault | None = None
        self._frames = _Frames()
        self._command = _Command.CONFIGURE
        self._tries = 0  # how often it has been sent
        self._polled_us = 0
        self._may_nack = False
        self._unframed = 0  # bytes since the last thing that a PN532 would say

    def step(self, data: bytes, now_us: int) -> WireStep:
        reads: list[TagRead] = []
        send = b""
        self._unframed += len(data)
        for frame in self._frames.feed(data):
            self._unframed = 0
            if not self._tries:
                continue
            if isinstance(frame, bytes) and self._command.is_answered_by(frame):
                reads += self._answered(frame, now_us)
                send = b""
            elif frame is _Signal.REFUSED:
                # Retry later, so that a chip that refuses everything cannot hog the processor.
                self.wake_us = min(self.wake_us, now_us + POLL_EVERY_US)
            elif frame is _Signal.DAMAGED and self._may_nack:
                send, self._may_nack = _SEND_AGAIN, False
        if now_us >= self.wake_us:
            send = self._ask(now_us)
        if self.pending_us is not None and now_us - self.pending_us >= SILENT_AFTER_US:
            self.trouble = (
                WireFault.GARBAGE if self._unframed >= GARBAGE_BYTES else WireFault.SILENT
            )
        return WireStep(reads, send)

    def _answered(self, reply: bytes, now_us: int) -> list[TagRead]:
        reads = []
        if self._command is _Command.POLL:
            if tag := _tag_in(reply):
                since_us = None if self.trouble else self.pending_us
                reads.append(TagRead(self._polled_us if since_us is None else since_us, tag))
            self.pending_us = self.trouble = None
        if self._command is _Command.CONFIGURE:
            self._command, self.wake_us = _Command.LIMIT_RETRIES, now_us
        elif reads:
            self._command, self.wake_us = _Command.RELEASE, now_us
        else:
            self._command, self.wake_us = _Command.POLL, self._polled_us + POLL_EVERY_US
        self._tries = 0
        return reads

    def _ask(self, now_us: int) -> bytes:
        if self._tries:
            self._frames = _Frames()  # half a reply must not be finished by the next one's bytes
        if self._tries == _TRIES:
            self._command, self._tries = _Command.CONFIGURE, 0
        if self._command is _Command.POLL:
            self._polled_us = now_us
        if self.pending_us is None and (self._tries or self._command is not _Command.RELEASE):
            self.pending_us = now_us
        self._tries += 1
        self._may_nack = True
        self.wake_us = now_us + REPLY_WITHIN_US
        return GREETING if self._command is _Command.CONFIGURE else self._command.frame()
