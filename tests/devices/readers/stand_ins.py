"""A stand-in for each kind of reader, on a pseudo-terminal behind a symlink that stays put.

    with stand_in("rdm6300", tmp_path) as device:
        reader = Reader("rdm6300", device.port)   # then wait for its first Status
        device.show(device.tag_for("7H"))

For quick games give both the stand-in and the Reader `delay_ms=0`. The frames here are written
out apart from the product's, so that a mistake in one is not mirrored in the other.
"""

import collections
import contextlib
import hashlib
import os
import select
import termios
import threading
import tty
from dataclasses import dataclass, field

from referee.runtime.source import clock_us
from tests.waiting import PATIENCE_S

ACK = bytes.fromhex("0000FF00FF00")
NACK = bytes.fromhex("0000FFFF0000")
ERROR = bytes.fromhex("0000FF01FF7F8100")
WAKE = bytes.fromhex("5555") + bytes(14)
CONFIGURE = bytes.fromhex("0000FF03FDD414011700")
LIMIT_RETRIES = bytes.fromhex("0000FF06FAD43205000102F200")
POLL = bytes.fromhex("0000FF04FCD44A0100E100")
RELEASE = bytes.fromhex("0000FF03FDD45200DA00")
NO_TAG = bytes.fromhex("0000FF03FDD54B00E000")


def rdm6300_frame(tag):
    a, b, c, d, e = bytes.fromhex(tag)
    return f"\x02{tag}{a ^ b ^ c ^ d ^ e:02X}\x03".encode()


def id12_frame(tag):
    return rdm6300_frame(tag)[:-1] + b"\r\n\x03"


def pn532_frame(tag):
    body = bytes.fromhex(f"D54B0101004400{len(tag) // 2:02X}{tag}")
    return bytes([0, 0, 255, len(body), 256 - len(body), *body, -sum(body) & 255, 0])


class Chip:
    """A PN532 with no port: bytes in, bytes out. `tag` is what lies on it."""

    def __init__(self):
        self.tag = None
        self.reads = 0
        self._awake = self._configured = self._limited = False
        self._heard = self._reply = b""
        self._just_read = None

    def hear(self, data):
        self._heard += data
        said = b""
        known = (WAKE, NACK, CONFIGURE, LIMIT_RETRIES, POLL, RELEASE)
        while found := [(self._heard.find(m), m) for m in known if m in self._heard]:
            at, message = min(found)
            self._heard = self._heard[at + len(message) :]
            if message == WAKE:
                self._awake = True
            elif self._awake and message == NACK:
                said += self._reply
            elif self._awake:
                self._reply = self._answer(message)
                said += ACK + self._reply
        return said

    def _answer(self, command):
        if command == CONFIGURE:
            self._configured = True
            return bytes.fromhex("0000FF02FED5151600")
        if not self._configured:
            return ERROR
        if command == LIMIT_RETRIES:
            self._limited = True
            return bytes.fromhex("0000FF02FED533F800")
        if command == RELEASE:
            return bytes.fromhex("0000FF03FDD55300D800")
        # A resting tag answers only every second poll.
        self._just_read = self.tag if self.tag != self._just_read else None
        if self._just_read:
            self.reads += 1
            return pn532_frame(self.tag)
        return NO_TAG if self._limited else b""


@dataclass
class _Showing:
    tag: str
    due_us: int
    repeats: int
    read: threading.Event = field(default_factory=threading.Event)


class StandIn:
    delay_ms = 0
    repeats = 0
    repeat_ms = 0
    gap_ms = 0  # the least time between two cards
    tag_bytes = 5

    def __init__(self, link, *, delay_ms=None, plugged_in=True):
        self.port = str(link)
        self._link = link
        if delay_ms is not None:
            self.delay_ms = delay_ms
        self._thread = None
        if plugged_in:
            self.plug_in()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()

    def tag_for(self, name):
        """A tag that this kind could read, always the same for the same name."""
        return hashlib.sha256(name.encode()).hexdigest()[: 2 * self.tag_bytes].upper()

    def show(self, tag, *, repeats=None, wait=True):
        """Pass a card over the reader now, and return that time. Unplugged, nothing is read.

        With `wait`, return once its first read is on the wire. Repeats follow until the next card.
        That cannot be done in virtual time, which stands still meanwhile.
        """
        now_us = clock_us()
        if self._thread:
            repeats = self.repeats if repeats is None else repeats
            showing = _Showing(tag, now_us + 1000 * self.delay_ms, repeats)
            self._waiting.append(showing)
            os.write(self._clapper, b"!")
            assert not wait or showing.read.wait(PATIENCE_S), f"{tag} was never read"
        return now_us

    def send(self, data):
        """Put raw bytes on the wire. As on a real one, what nobody takes in time is lost."""
        with contextlib.suppress(BlockingIOError):
            os.write(self._master, data)

    def listened_to_at(self, baud):
        return termios.tcgetattr(self._master)[4] == getattr(termios, f"B{baud}")

    def plug_in(self):
        self._master, self._slave = os.openpty()
        self._bell, self._clapper = os.pipe()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self._waiting = collections.deque()
        self._card = None
        self._sent_us = 0
        self._powered = True
        self._thread = threading.Thread(target=self._run, name="stand-in", daemon=True)
        self._thread.start()
        self._link.symlink_to(os.ttyname(self._slave))

    def unplug(self):
        """Pull the cable. Bytes that the other end has not yet taken are lost."""
        if self._thread:
            self._link.unlink()
            self._powered = False
            os.write(self._clapper, b"!")
            self._thread.join()
            self._thread = None
            for fd in (self._master, self._slave, self._bell, self._clapper):
                os.close(fd)

    def _run(self):
        heard = b""
        while self._powered:
            wake_us = self._step(heard, clock_us())
            wait_s = None if wake_us is None else max(0, wake_us - clock_us()) / 1e6
            ready = select.select([self._master, self._bell], [], [], wait_s)[0]
            heard = os.read(self._master, 4096) if self._master in ready else b""
            if self._bell in ready:
                os.read(self._bell, 4096)

    def _step(self, heard, now_us):
        """Send what is due, and say when more will be."""
        while True:
            if self._waiting:
                due_us = max(self._waiting[0].due_us, self._sent_us + 1000 * self.gap_ms)
            elif self._card and self._card.repeats:
                due_us = self._sent_us + 1000 * self.repeat_ms
            else:
                return None
            if due_us > now_us:
                return due_us
            if self._waiting:
                self._card = self._waiting.popleft()
            else:
                self._card.repeats -= 1
            self.send(self.frame(self._card.tag))
            self._sent_us = clock_us()
            self._card.read.set()


class Rdm6300(StandIn):
    delay_ms = 48
    repeats = 2
    repeat_ms = 55
    frame = staticmethod(rdm6300_frame)


class Id12(StandIn):
    delay_ms = 50
    frame = staticmethod(id12_frame)


class Scanner(StandIn):
    """A GM65 in continuous mode. With `ending=b""` only a pause ends a code."""

    delay_ms = 100
    repeats = 1
    repeat_ms = 100

    def __init__(self, link, *, ending=b"\r", **options):
        self._ending = ending
        self.gap_ms = 0 if ending else 100
        super().__init__(link, **options)

    def tag_for(self, name):
        return name

    def frame(self, tag):
        return tag.encode() + self._ending


class Pn532(StandIn):
    """Its delay is the wait for the next poll. Set `mute` to cut its wires, not the adapter's."""

    repeats = 1
    tag_bytes = 7
    mute = False

    def plug_in(self):
        self._chip = Chip()
        super().plug_in()

    def _step(self, heard, now_us):
        if self.mute:
            self._chip = Chip()
            return
        chip, card = self._chip, self._card
        unread = card and not card.read.is_set()
        if self._waiting and self._waiting[0].due_us <= now_us and not unread:
            card = self._card = self._waiting.popleft()
            chip.reads = 0
        chip.tag = card.tag if card and chip.reads <= card.repeats else None
        self.send(chip.hear(heard))
        if chip.reads:
            card.read.set()
        return


def stand_in(kind, folder, **options):
    """A plugged-in reader of this kind, whose `port` is a symlink in `folder`."""
    kinds = {"rdm6300": Rdm6300, "id12": Id12, "line": Scanner, "pn532": Pn532}
    return kinds[kind](folder / kind, **options)
