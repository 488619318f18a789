"""A pipe that stands in for the kernel's queue of GPIO edges."""

import os
import struct
from collections import Counter

import gpiod
from gpiod.line import Value

PIPED_EDGE = struct.Struct("qB?")  # µs, pin, closed


class PipedLines:
    """As much of gpiod's line request as the box uses."""

    def __init__(self, pipe):
        self.fd = os.open(pipe, os.O_RDWR)
        self._closed, self._edges = {}, Counter()

    def read_edge_events(self, most):
        events, kinds = [], gpiod.EdgeEvent.Type
        for us, pin, closed in PIPED_EDGE.iter_unpack(os.read(self.fd, most * PIPED_EDGE.size)):
            self._closed[pin] = closed
            self._edges[pin] += 1
            kind = kinds.FALLING_EDGE if closed else kinds.RISING_EDGE
            numbers = self._edges.total(), self._edges[pin]
            events.append(gpiod.EdgeEvent(kind.value, us * 1000, pin, *numbers))
        return events

    def get_value(self, pin):
        return Value.INACTIVE if self._closed.get(pin) else Value.ACTIVE

    def release(self):
        os.close(self.fd)
