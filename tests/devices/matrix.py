"""A 4×4 keypad with no diodes, wired to gpiozero's mock pins.

    factory = open_pin_factory("mock", None)
    matrix = Matrix(factory)  # before the keypad, which then finds these pins
    keypad = MatrixKeypad(factory, ROWS, COLUMNS)
    matrix.type("12#")

Fingers wait for the scanner rather than for the clock, so a loaded machine loses no key.
"""

import threading
from collections import deque

from gpiozero.pins.mock import MockPin

from referee.devices.keypad import SCAN_S
from referee.messages.keys import KEYPAD_ROWS
from tests.waiting import PATIENCE_S

ROWS = (10, 11, 12, 13)
COLUMNS = (16, 17, 19, 20)
POSITIONS = {key: (r, c) for r, row in enumerate(KEYPAD_ROWS) for c, key in enumerate(row)}


def low_columns(keys, low_rows):
    """The columns that these closed keys join to a low row, by however long a path."""
    closed = [POSITIONS[key] for key in keys]
    rows = set(low_rows)
    while True:
        columns = {c for r, c in closed if r in rows}
        reached = rows | {r for r, c in closed if c in columns}
        if reached == rows:
            return columns
        rows = reached


class Matrix:
    def __init__(self, factory, rows=ROWS, columns=COLUMNS):
        self.scans = 0
        self.driven_high = False  # ever, which two keys down would make a short circuit
        self._keys = set()
        self._bounces = deque()  # the keys that are down at each of the coming scans
        self._low_rows = set()
        self._changed = threading.Condition()
        self._rows = [factory.pin(n, pin_class=_Row, rewire=self._rewire) for n in rows]
        self._columns = [factory.pin(n) for n in columns]

    def type(self, keys, bounces=0):
        """Press and release each key in turn. On return the keypad has posted them all."""
        for key in keys:
            self._bounce([{key}, set()] * bounces + [{key}])
            self.hold()
            self._bounce([set(), {key}] * bounces + [set()])
            self.rest()

    def clock_us(self):
        """A clock for the scanner, on which every scan comes on time."""
        return round(self.scans * SCAN_S * 1e6)

    def down(self, keys):
        with self._changed:
            self._keys |= set(keys)
            self._rewire()

    def up(self, keys):
        with self._changed:
            self._keys -= set(keys)
            self._rewire()

    def hold(self, scans=4):
        """Stay as we are for this many scans."""
        enough = self.scans + scans
        self._wait(lambda: self.scans >= enough)

    def rest(self):
        """Wait until the scanner has gone back to sleep."""
        self._wait(lambda: len(self._low_rows) == len(self._rows))

    def _bounce(self, contacts):
        with self._changed:
            self._bounces += contacts
            self._rewire()
        self._wait(lambda: not self._bounces)

    def _wait(self, done):
        with self._changed:
            assert self._changed.wait_for(done, PATIENCE_S), "the scanner has stopped"

    def _rewire(self):
        with self._changed:
            driven = {r: pin.state for r, pin in enumerate(self._rows) if pin.function == "output"}
            self.driven_high |= any(driven.values())
            low_rows = {r for r, state in driven.items() if not state}
            if low_rows == {0} and not self._low_rows:
                self.scans += 1
                if self._bounces:
                    self._keys = self._bounces.popleft()
            while self._bounces and not self._keys and len(low_rows) == len(self._rows):
                self._keys = self._bounces.popleft()  # the scanner is asleep until a key closes
            self._low_rows = low_rows
            low = low_columns(self._keys, low_rows)
            for c, pin in enumerate(self._columns):
                pin.drive_low() if c in low else pin.drive_high()
            self._changed.notify_all()


class _Row(MockPin):
    def __init__(self, factory, info, rewire):
        super().__init__(factory, info)
        self._rewire = rewire

    def output_with_state(self, state):
        self._function, self._state = "output", state  # in one step, as the kernel does it
        self._rewire()

    def _set_function(self, value):
        super()._set_function(value)
        self._rewire()

    def _set_state(self, value):
        super()._set_state(value)
        self._rewire()
