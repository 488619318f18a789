"""A card reader on a serial port: opened, listened to, and opened again when it comes back."""

import contextlib
import select
import threading

import serial

from referee.devices.readers.kinds import KINDS, kind_named
from referee.devices.readers.port import MISSING, PORT_ERRORS, UNPLUGGED, open_port, why_not_open
from referee.devices.readers.wire import Wire, WireFault
from referee.errors import RefereeError
from referee.messages.inputs import Status, TagRead
from referee.messages.problems import READER_OUT
from referee.runtime.source import Mailbox, Report, clock_us
from referee.runtime.watched_thread import WatchedThread
from referee.text.wording import Text

_RETRY_S = 0.25
_TROUBLES = {
    WireFault.GARBAGE: Text(
        "The card reader at {port} sends only garbage: check that its kind is {kind} "
        "and its baud is {baud}, with `referee scan --reader`"
    ),
    WireFault.SILENT: Text(
        "The card reader at {port} does not answer: check its wires, and that its "
        "switches are set to HSU"
    ),
}


class Reader:
    """A source of `TagRead`, and of a `Status` at the start and whenever its health changes.

    While it is well, `through_us` trails the clock by the reader's delay. It moves on without
    ringing, so whoever waits for it must collect again.
    """

    def __init__(
        self, kind: str, port: str, *, baud: int | None = None, delay_ms: int | None = None
    ) -> None:
        usual = kind_named(kind)
        if baud is not None and baud <= 0:
            raise RefereeError(f"reader: baud {baud} is not a speed; {kind} uses {usual.baud}")
        if delay_ms is not None and delay_ms < 0:
            raise RefereeError(f"reader: a delay of {delay_ms} ms is negative; use 0 or more")
        self._kind = kind
        self._path = port
        self._baud = usual.baud if baud is None else baud
        self._delay_us = 1000 * (usual.delay_ms if delay_ms is None else delay_ms)

        self._mailbox = Mailbox()
        self._stop = Mailbox()  # a flag that `select` can wait on
        # Held from stamping a read to posting it, so that no promise can slip between the two.
        self._lock = threading.Lock()
        self._status: Status | None = None
        self._healthy_wire: Wire | None = None
        self._thread = WatchedThread("card reader", self._run, self._mailbox)
        self._thread.start()

    def fileno(self) -> int:
        return self._mailbox.fileno()

    def collect(self, now_us: int) -> Report:
        with self._lock:
            inputs = self._mailbox.collect(now_us).inputs
            if self._healthy_wire is None:
                return Report(inputs, None)
            pending_us = self._healthy_wire.pending_us
        earliest_us = now_us if pending_us is None else min(now_us, pending_us)
        return Report(inputs, earliest_us - self._delay_us - 1)

    def close(self) -> None:
        self._stop.ring()
        self._thread.stop()
        self._stop.close()
        self._mailbox.close()

    def _run(self) -> None:
        absent = MISSING
        while True:
            try:
                port = open_port(self._path, self._baud)
            except (*PORT_ERRORS, ValueError, OverflowError) as error:
                problem = why_not_open(error, absent)
            else:
                try:
                    self._listen(port)
                    return
                except PORT_ERRORS:
                    problem = absent = UNPLUGGED
                finally:
                    with self._lock:
                        self._healthy_wire = None
                    # Close the port at once, or a USB adapter comes back under another name.
                    with contextlib.suppress(*PORT_ERRORS):
                        port.close()
            with self._lock:
                self._announce(problem)
            if select.select([self._stop], [], [], _RETRY_S)[0]:
                return

    def _listen(self, port: serial.Serial) -> None:
        """Serve an open port until told to stop."""
        # This saves 16 ms on an FTDI adapter. Most other ports refuse it.
        with contextlib.suppress(*PORT_ERRORS, ValueError, NotImplementedError):
            port.set_low_latency_mode(True)
        wire = KINDS[self._kind].wire()
        data = b""
        while True:
            if send := self._step(wire, data):
                try:
                    port.write(send)
                except serial.SerialTimeoutException:
                    port.reset_output_buffer()  # nobody is listening, which the wire will notice
            wait_s = None if wire.wake_us is None else max(0, wire.wake_us - clock_us()) / 1e6
            ready = select.select([port.fileno(), self._stop.fileno()], [], [], wait_s)[0]
            if self._stop.fileno() in ready:
                return
            data = port.read(1024) if ready else b""

    def _step(self, wire: Wire, data: bytes) -> bytes:
        with self._lock:
            reads, send = wire.step(data, clock_us())
            self._healthy_wire = None if wire.trouble else wire
            self._announce(_TROUBLES[wire.trouble] if wire.trouble else None)
            if reads:
                self._mailbox.put(*(TagRead(read.us - self._delay_us, read.tag) for read in reads))
        return send

    def _announce(self, problem: Text | None) -> None:
        if problem is not None:
            problem = problem.given(port=self._path, kind=self._kind, baud=self._baud)
        status = Status(READER_OUT, problem)
        if status != self._status:
            self._status = status
            self._mailbox.put(status)
