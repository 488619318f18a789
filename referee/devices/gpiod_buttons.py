"""Buttons timed by the kernel, which stamps each edge in its interrupt handler."""

from __future__ import annotations

import select
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Final

from referee.devices.button_lines import ButtonEdge, ButtonLines, lost_buttons
from referee.devices.chip import check_free
from referee.errors import RefereeError
from referee.runtime.source import Report, clock_us
from referee.text.wording import Text

if TYPE_CHECKING:
    from gpiod import EdgeEvent, LineSettings

BUFFER_EVENTS: Final = 1024  # the most that the kernel allows
DELIVERY_US: Final = 2_000  # allowed for a kernel thread to queue an edge after it is stamped


class GpiodButtons:
    """A source of raw edges. They wait in the kernel, stamped, so it needs no thread."""

    resolution_us = 1

    def __init__(self, chip: Path, slaps: Sequence[int], flips: Mapping[int, int]) -> None:
        import gpiod

        self._lines = ButtonLines(slaps, flips, self.resolution_us)
        self._resting: frozenset[int] = frozenset()
        self._seqno = 0
        self._line_seqnos = dict.fromkeys(self._lines.pins, 0)
        check_free(chip, self._lines.pins)
        try:
            self._request = gpiod.request_lines(
                str(chip), self._settings(), consumer="referee", event_buffer_size=BUFFER_EVENTS
            )
        except OSError as error:
            raise RefereeError(
                Text(
                    "{chip}: cannot watch GPIO {names} ({cause}); check with `gpioinfo` that they"
                    " are free inputs",
                    chip=chip,
                    names=", ".join(map(str, self._lines.pins)),
                    cause=error.strerror,
                )
            ) from None
        # A dead request is readable for ever. Callers wait on this, from which it can be removed.
        self._poll = select.epoll()
        self._poll.register(self._request.fd, select.EPOLLIN)

    def fileno(self) -> int:
        return self._poll.fileno()

    def collect(self, now_us: int) -> Report:
        if not self._request:
            return Report((), None)
        through_us = now_us - DELIVERY_US
        edges: list[ButtonEdge] = []
        try:
            if self._poll.poll(0):
                edges += self._edges(self._request.read_edge_events(BUFFER_EVENTS))
            if (resting := self._lines.resting(now_us)) != self._resting:
                self._resting = resting
                self._request.reconfigure_lines(self._settings())
            edges += self._lines.corrections(through_us)
            for pin in self._lines.unchecked(through_us):
                self._lines.level(pin, not self._request.get_value(pin).value, clock_us())
        except OSError as error:
            self._poll.unregister(self._request.fd)
            self._request.release()
            return Report([*edges, lost_buttons(error.strerror or str(error))], None)
        return Report(edges, through_us)

    def close(self) -> None:
        self._poll.close()
        if self._request:
            self._request.release()

    def _edges(self, events: Iterable[EdgeEvent]) -> Iterator[ButtonEdge]:
        # Each line has its own kernel thread, so lines arrive out of order with nothing lost.
        for event in sorted(events, key=attrgetter("global_seqno")):
            pin = event.line_offset
            overwritten = event.global_seqno > self._seqno + 1
            overflowed = event.line_seqno > self._line_seqnos[pin] + 1
            self._seqno = max(self._seqno, event.global_seqno)
            self._line_seqnos[pin] = event.line_seqno
            closed = event.event_type is event.Type.FALLING_EDGE
            us = event.timestamp_ns // 1000
            if overwritten:
                self._lines.lost_an_edge(us)
            yield from self._lines.edge(pin, us, closed, doubtful=overwritten or overflowed)

    def _settings(self) -> dict[Iterable[int | str] | int | str, LineSettings | None]:
        from gpiod import LineSettings, line

        # No debounce_period: the kernel would report the last bounce, not the first.
        return {
            pin: LineSettings(
                direction=line.Direction.INPUT,
                bias=line.Bias.PULL_UP,
                edge_detection=line.Edge.NONE if pin in self._resting else line.Edge.BOTH,
                event_clock=line.Clock.MONOTONIC,
            )
            for pin in self._lines.pins
        }
