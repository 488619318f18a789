"""The referee's loop: from the sources, through the table, to the listeners."""

import select
from collections.abc import Iterator, Sequence
from concurrent.futures import wait
from contextlib import contextmanager
from typing import Final

from referee.app.devices import Devices
from referee.app.failures import Failures
from referee.app.listeners import Listener, Listeners
from referee.app.worker import Worker
from referee.messages.outputs import Lit, Output, Quit, QuitToLogin
from referee.messages.problems import Device
from referee.messages.views import View
from referee.runtime.source import Mailbox, Source, clock_us
from referee.table.shell.recovery import recover
from referee.table.table import Table

_LONGEST_WAIT_US: Final = 250_000  # clocks on the screen tick with no input
_SHORTEST_WAIT_US: Final = 100
_SOON_US: Final = 3_000
_FRAME_US: Final = 16_000
_AGAIN_US: Final = 2_000_000  # a failure this soon after another is taken for the same one
_MOST_FAILURES: Final = 5  # in that time; more, and only a restart will help
_STALLED_WAIT_US: Final = 1_000  # between looks at a source that is holding up a ruling
_LISTENING_S: Final = 3  # outlasts an SD card's stall; a stuck listener is then left behind
_LOGGING_S: Final = 1


class Box:
    """A table with its devices. It runs in one thread, which never draws or touches a file."""

    def __init__(self, table: Table, devices: Devices, listeners: Sequence[Listener]) -> None:
        self._table, self._devices = table, devices
        self.mailbox = Mailbox()  # any thread may post an input here
        self._failures = Failures(self.mailbox.put)
        self._failed_us: list[int] = []  # when the table last raised
        self._broken: list[Source] = []  # the sources that raised when they were last asked
        self._listeners = Listeners([*devices.listeners, *listeners], self._failures, self.stop)
        self._power = Worker("power")
        self._on_demand: dict[Device, Source] = {}
        self._through_us = self._pulse_us = table.stage.now_us
        self._lit: frozenset[int] = frozenset()
        self._untold: list[Output] = []
        self.view: View = table.view()
        self.stopping = self._closed = False
        self.login_wanted = False
        table.on_cue = self._light
        self._listeners.tell([self.view])

    def run(self) -> None:
        """Referee until `stop` is called or the table quits."""
        busy_since_us = None
        while not self.stopping:
            now_us, lit = clock_us(), self._lit
            wait_us = self._rule(now_us)
            busy_since_us = busy_since_us or now_us
            # What is due next, such as the end of a debounce, comes before working out a view.
            if wait_us <= _SOON_US and lit == self._lit and now_us - busy_since_us < _FRAME_US:
                sources = []  # inputs keep their stamps, so nothing is lost by reading them then
            else:
                busy_since_us = None
                self._publish()
                self.pulse()
                sources = [source for source in self._sources() if source not in self._broken]
            select.select(sources, (), (), max(0, now_us + wait_us - clock_us()) / 1e6)

    def step(self, now_us: int) -> int:
        """One turn of the loop, for a virtual clock. Returns how long the next can wait."""
        wait_us = self._rule(now_us)
        self._publish()
        return wait_us

    def pulse(self) -> None:
        """Feed the watchdog, unless rulings have become impossible."""
        moved, self._pulse_us = self._through_us > self._pulse_us, self._through_us
        service = self._devices.service
        if service and moved and not self._table.stage.problems.need_restart:
            service.alive(clock_us())

    def stop(self) -> None:
        self.stopping = True
        self.mailbox.ring()

    def wait_for_listeners(self) -> None:
        """Wait until they have heard everything, however slow they are, or until `stop`."""
        behind = self._listeners.caught_up()
        while wait(behind, _LONGEST_WAIT_US / 1e6).not_done and not self.stopping:
            pass

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if self._devices.service:
            self._devices.service.stopping()
        with self._surviving_bugs():
            self._untold += self._table.close()
        self._listeners.tell(self._untold)
        wait(self._listeners.caught_up(), _LISTENING_S)
        wait([self._failures.caught_up()], _LOGGING_S)
        for part in self._listeners, self._failures, self._power:
            part.close()
        for source in self.mailbox, *self._on_demand.values():
            source.close()

    def _rule(self, now_us: int) -> int:
        """From the sources to the lamps. Returns how long the table can wait for more."""
        table, before_us = self._table, self._through_us
        self._through_us = max(before_us, self._collect(now_us))
        deadline_us: int | None = now_us
        with self._surviving_bugs():
            self._untold += table.run_until(self._through_us)
            self._light()
            deadline_us = table.deadline_us
        return self._wait_us(deadline_us, moved=self._through_us > before_us)

    def _light(self) -> None:
        if (lit := self._table.lit) != self._lit:
            self._lit = lit
            self._listeners.tell([Lit(lit)])

    def _publish(self) -> None:
        """Tell the listeners the rest: the table's outputs, and its view if that has changed."""
        outputs, self._untold = self._untold, []
        with self._surviving_bugs():
            self._run_what_is_needed()
            if (view := self._table.view()) != self.view:
                self.view = view
                outputs.append(view)
        self._tell(outputs)

    @contextmanager
    def _surviving_bugs(self) -> Iterator[None]:
        """If a scene raises, carry the game on from its tape. If that fails, go to the menu."""
        try:
            yield
        except Exception as error:
            now_us = self._through_us
            self._failed_us = [us for us in self._failed_us if now_us - us < _AGAIN_US] + [now_us]
            if len(self._failed_us) > _MOST_FAILURES:
                raise
            self._failures.report("game", error)
            recover(self._table.stage, keep_playing=len(self._failed_us) == 1)

    def _collect(self, now_us: int) -> int:
        """Give the table what has arrived. Returns the latest time that every source has passed."""
        through_us, self._broken = now_us, []
        for source in self._sources():
            try:
                report = source.collect(now_us)
            except Exception as error:  # noqa: BLE001 - the other sources must still be heard
                self._failures.report("input", error)
                self._broken.append(source)
                continue
            for heard in report.inputs:
                self._table.add(heard)
            if report.through_us is not None:
                through_us = min(through_us, report.through_us)
        return through_us

    def _sources(self) -> list[Source]:
        return [*self._devices.sources, self.mailbox, *self._on_demand.values()]

    def _wait_us(self, deadline_us: int | None, *, moved: bool) -> int:
        if deadline_us is None:
            return _LONGEST_WAIT_US
        shortest_us = _SHORTEST_WAIT_US if moved else _STALLED_WAIT_US
        return min(_LONGEST_WAIT_US, max(shortest_us, deadline_us - self._through_us))

    def _tell(self, outputs: Sequence[Output]) -> None:
        self._listeners.tell(outputs)
        for output in outputs:
            if not isinstance(output, Quit):
                continue
            if output.power_off and (service := self._devices.service):
                # The box runs on meanwhile, to show a refusal.
                self._power.submit(wait, self._listeners.caught_up(), _LISTENING_S)
                self._power.submit(service.power_off)
            else:
                self.login_wanted |= isinstance(output, QuitToLogin)
                self.stop()

    def _run_what_is_needed(self) -> None:
        """A reader or a camera runs, and holds rulings back, only while a scene needs it."""
        needs, openers = self._table.needs, self._devices.on_demand
        for device in self._on_demand.keys() - needs:
            self._on_demand.pop(device).close()
        for device in needs.intersection(openers).difference(self._on_demand):
            self._on_demand[device] = openers[device]()
