"""The 4×4 or 3×4 matrix keypad, scanned through gpiozero while a key is down."""

import threading
import time
from collections.abc import Sequence
from typing import Final

from referee.devices.key_filter import Chords, KeyFilter, Position
from referee.devices.pins import PinFactory, claiming, reason, release
from referee.messages.inputs import KeyPress, Status
from referee.messages.keys import KEYPAD_ROWS, KeyDevice
from referee.messages.problems import KEYPAD_OUT
from referee.runtime.source import Mailbox, Report, clock_us
from referee.runtime.watched_thread import WatchedThread
from referee.text.wording import Text

SCAN_S: Final = 0.003
SETTLE_S: Final = 0.000_05  # for a weak pull-up to raise a column that the last row held low
_STAR: Final = (3, 0)


class MatrixKeypad:
    """A source of key presses.

    A row is either driven low or left as an input, never driven high: two keys down would short it
    to a low one. While idle all rows are low, so any key makes an edge that wakes the scanner.
    """

    def __init__(self, factory: PinFactory, rows: Sequence[int], columns: Sequence[int]) -> None:
        self.device = KeyDevice.KEYPAD if len(columns) == 4 else KeyDevice.SMALL_KEYPAD
        self._stirred = threading.Event()
        with claiming(factory, [*rows, *columns]) as pins:
            self._rows, self._columns = pins[: len(rows)], pins[len(rows) :]
            for pin in pins:
                pin.input_with_pull("up")
            for column in self._columns:
                column.bounce = None
                column.edges = "falling"
                column.when_changed = self._stir
        self._mailbox = Mailbox()
        self._thread = WatchedThread("keypad", self._run, self._mailbox)
        self._thread.start()

    def fileno(self) -> int:
        return self._mailbox.fileno()

    def collect(self, now_us: int) -> Report:
        return self._mailbox.collect(now_us)

    def close(self) -> None:
        self._thread.stopping.set()
        self._stirred.set()
        self._thread.stop()
        release([*self._columns, *self._rows])
        self._mailbox.close()

    def _stir(self, _ticks: float, _level: int) -> None:
        self._stirred.set()

    def _run(self) -> None:
        keys, chords = KeyFilter(), Chords()
        while not self._thread.stopping.wait(SCAN_S):
            try:
                if keys.idle:
                    self._wait_for_a_key()
                us, down = clock_us(), self._scan()
            except Exception as error:  # noqa: BLE001 (each factory's library has its own errors)
                problem = Text(
                    "The keypad stopped working ({cause}). Restart the box.", cause=reason(error)
                )
                self._mailbox.put(Status(KEYPAD_OUT, problem))
                return
            pressed = [KEYPAD_ROWS[row][column] for row, column in keys.scanned(us, down)]
            if self.device is KeyDevice.SMALL_KEYPAD:
                pressed = chords.keys(pressed, star_is_down=keys.is_down(_STAR))
            for key in pressed:
                self._post(key)

    def _post(self, key: str) -> None:
        self._mailbox.put_now(lambda us: [KeyPress(us, key, self.device)])

    def _wait_for_a_key(self) -> None:
        for row in self._rows:
            row.output_with_state(False)
        self._stirred.clear()  # before looking, so that no edge falls between the two
        if all(column.state for column in self._columns) and not self._thread.stopping.is_set():
            self._stirred.wait()
        for row in self._rows:
            row.function = "input"

    def _scan(self) -> set[Position]:
        down = set()
        for r, row in enumerate(self._rows):
            row.output_with_state(False)
            time.sleep(SETTLE_S)
            down |= {(r, c) for c, column in enumerate(self._columns) if not column.state}
            row.function = "input"
        return down
