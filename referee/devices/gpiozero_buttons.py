"""Buttons through any of gpiozero's pin factories, timed by the ticks of `Pin.when_changed`."""

import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Final

from referee.devices.button_lines import ButtonLines, lost_buttons
from referee.devices.pins import PinFactory, claiming, reason, release, revive_lgpio_callbacks
from referee.messages.inputs import Input, Status
from referee.messages.problems import Device, Lifetime, ProblemKind
from referee.runtime.source import Mailbox, Report, clock_us
from referee.runtime.watched_thread import WatchedThread
from referee.text.wording import Text

# These factories' ticks are the edge's own time, in seconds on the monotonic clock.
STAMPING_FACTORIES: Final = ("LGPIOFactory", "MockFactory")
# With the others a Python thread reads the clock, after waiting for its turn to run.
UNSTAMPED_RESOLUTION_US: Final = 10_000
BEAT_S: Final = 0.005
CALLBACKS_RESTARTED: Final = ProblemKind(Device.BUTTONS, "restarted", Lifetime.ONE_MINUTE)


class GpiozeroButtons:
    """A source of raw edges.

    Edges come by way of the factory's Python thread, which stalls whenever the interpreter does,
    so the clock cannot tell how far they have been reported. A thread of our own, which stalls with
    it, counts beats instead: a time is vouched for once two whole beats have been slept since.
    """

    def __init__(
        self,
        factory: PinFactory,
        slaps: Sequence[int],
        flips: Mapping[int, int],
        clock: Callable[[], int] = clock_us,
    ) -> None:
        self._clock = clock
        self._stamped = type(factory).__name__ in STAMPING_FACTORIES
        self.resolution_us = 1 if self._stamped else UNSTAMPED_RESOLUTION_US
        self._lines = ButtonLines(slaps, flips, self.resolution_us)
        self._lock = threading.Lock()
        self._inputs: list[Input] = []
        self._through_us: int | None = self._clock()
        self._heard_us: int | None = None  # the latest edge to arrive in this beat
        self._deaf: set[int] = set()  # the pins whose callback a flood has taken away
        self._caller: threading.Thread | None = None  # the factory's thread
        self._error: Exception | None = None  # what that thread met; raising there would end it
        # gpiozero holds callbacks weakly.
        self._callbacks = {number: self._callback(number) for number in self._lines.pins}
        self._bell = Mailbox()
        try:
            with claiming(factory, self._lines.pins) as pins:
                self._pins = dict(zip(self._lines.pins, pins, strict=True))
                for number, pin in self._pins.items():
                    pin.input_with_pull("up")
                    pin.bounce = None  # it would report the last bounce, not the first
                    pin.edges = "both"
                    pin.when_changed = self._callbacks[number]
        except BaseException:
            self._bell.close()
            raise
        self._thread = WatchedThread("button reader", self._run, self._bell)
        self._thread.start()

    def fileno(self) -> int:
        return self._bell.fileno()

    def collect(self, now_us: int) -> Report:
        failures = self._bell.collect(now_us).inputs
        with self._lock:
            inputs, self._inputs = self._inputs, []
            return Report([*inputs, *failures], self._through_us)

    def close(self) -> None:
        self._thread.stop()
        release(list(self._pins.values()))
        self._bell.close()

    def _callback(self, number: int) -> Callable[[float, int], None]:
        def changed(ticks: float, level: int) -> None:
            with self._lock:
                self._heard_us = round(ticks * 1e6) if self._stamped else self._clock()
                self._post(self._lines.edge(number, self._heard_us, closed=not level))
                if not self._stamped:
                    self._caller = threading.current_thread()
                elif self._lines.is_resting(number):
                    self._deafen(number)

        return changed

    def _deafen(self, number: int) -> None:
        """Only the factory's thread may call this: gpiozero dies if a callback goes in mid-call.

        The factories with no stamps call even for the edges that were queued, so they go on
        hearing a flood, and `ButtonLines` drops it.
        """
        try:
            self._pins[number].when_changed = None
        except Exception as error:  # noqa: BLE001 (each factory's library has its own errors)
            self._error = error
        self._deaf.add(number)

    def _post(self, inputs: Sequence[Input]) -> None:
        # Ringing gives up the interpreter, which a busy main thread then keeps for 5 ms: ring once.
        if inputs and not self._inputs:
            self._bell.ring()
        self._inputs += inputs

    def _run(self) -> None:
        try:
            self._beat()
        finally:
            with self._lock:
                self._through_us = None

    def _beat(self) -> None:
        beats = deque([self._clock()] * 2, maxlen=2)
        while not self._thread.stopping.wait(BEAT_S):
            if revive_lgpio_callbacks():
                self._missed_edges()
                beats.extend([beats[0]] * 2)  # the new thread needs time for what has queued up
            with self._lock:
                # Edges arrive in order, so an old one means that more may be queued behind it.
                through_us = min(beats[0], self._heard_us or beats[0])
                self._through_us = max(through_us, self._through_us or 0)
                self._heard_us = None
                self._post(self._lines.corrections(through_us))
            try:
                self._check_caller()
                self._end_rests()
                self._check_levels(through_us)
            except Exception as error:  # noqa: BLE001 (each factory's library has its own errors)
                with self._lock:
                    self._through_us = None
                    self._post([lost_buttons(reason(error))])
                return
            beats.append(self._clock())

    def _missed_edges(self) -> None:
        problem = Text("The buttons failed for a moment, and may have missed a press")
        with self._lock:
            self._lines.lost_an_edge(self._clock())
            self._post([Status(CALLBACKS_RESTARTED, problem)])

    def _check_caller(self) -> None:
        if self._error:
            raise self._error
        if self._caller and not self._caller.is_alive():
            raise RuntimeError("the pin factory's thread died")

    def _end_rests(self) -> None:
        with self._lock:
            for number in self._deaf - self._lines.resting(self._clock()):
                self._pins[number].when_changed = self._callbacks[number]
                self._deaf.remove(number)

    def _check_levels(self, through_us: int) -> None:
        with self._lock:
            for number in self._lines.unchecked(through_us):
                self._lines.level(number, not self._pins[number].state, self._clock())
