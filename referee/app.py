"""Where the devices meet the core.

Two threads share the work. The referee's thread waits on the inputs, runs the table and lights the
lamps. The main thread, which SDL insists on, draws the latest view and reads the keyboard. So a
slow frame delays neither a ruling nor a lamp. Each listener, which may block, has a clerk's thread.
"""

import gc
import select
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Final

from referee._errors import RefereeError
from referee._hush import Hush
from referee.devices._fittings import Fittings
from referee.devices._source import Mailbox, Source, clock_us
from referee.table._inputs import SlapEdge, Status
from referee.table._outputs import Cue, Output, Quit
from referee.table._table import Table
from referee.table._views import View

__all__: list[str] = []

Listener = Callable[[Output], None]

_LONGEST_WAIT_US: Final = 250_000  # clocks on the screen tick with no input
_SHORTEST_WAIT_US: Final = 100
_STALLED_WAIT_US: Final = 1_000  # between looks at a source that is holding up a ruling
_SWITCH_INTERVAL_S: Final = 0.0005  # how long drawing may keep the interpreter from the referee
_LISTENING_S: Final = 2  # a listener that is stuck must not keep the box switched on
_VITAL: Final = frozenset({"buttons", "keypad"})  # only a restart brings these back


class Box:
    def __init__(self, table: Table, fittings: Fittings, listeners: Sequence[Listener]) -> None:
        self._table, self._fittings = table, fittings
        own = [fittings.camera.take] if fittings.camera else []
        # One each, so that a paused terminal cannot keep the game from being saved.
        self._clerks = [(listen, ThreadPoolExecutor(1, "clerk")) for listen in (*own, *listeners)]
        self._power = ThreadPoolExecutor(1, "power")
        self._on_demand: dict[str, Source] = {}
        self._through_us = self._pulse_us = table.stage.now_us
        self._unsent: list[Output] = []
        self.hush = Hush()
        self.mailbox = Mailbox()  # for the main thread's inputs
        self.view: View = table.view()
        self.changed = threading.Event()  # there is a new view, or it is time to stop
        self.stopping = False

    def run(self, show: Callable[["Box"], None], referee: Callable[[], None] | None = None) -> None:
        """Referee in a thread, and `show` in this one, until either stops."""
        sys.setswitchinterval(_SWITCH_INTERVAL_S)
        gc.freeze()  # a full collection would hold up a lamp while it looked at every module
        try:
            with ThreadPoolExecutor(1, "referee") as thread:
                refereeing = thread.submit(referee or self._referee)
                refereeing.add_done_callback(lambda _: self.stop())
                try:
                    show(self)
                finally:
                    self.stop()
                    if self._fittings.service:
                        self._fittings.service.stopping()
                refereeing.result()
        finally:
            gc.unfreeze()
            self.close()

    def pulse(self) -> None:
        """Call from the main loop. It feeds the watchdog, unless rulings have become impossible."""
        moved, self._pulse_us = self._through_us > self._pulse_us, self._through_us
        service = self._fittings.service
        if service and moved and not any(name in self._table.stage.problems for name in _VITAL):
            service.alive(clock_us())

    def stop(self) -> None:
        self.stopping = True
        self.mailbox.ring()

    def close(self) -> None:
        self._hand_on([*self._unsent, *self._table.close()])
        for _, clerk in self._clerks:
            clerk.shutdown()
        self._power.shutdown()
        for source in self._sources_of_our_own():
            source.close()

    def step(self, now_us: int) -> int:
        """Act on what has arrived. Returns how long the next step can wait if nothing arrives."""
        moved = self._rule(now_us)
        self._publish()
        return self._wait_us(moved)

    def _referee(self) -> None:
        """Steps, but while a slap is being decided it does nothing else."""
        while not self.stopping:
            began_us = clock_us()
            moved = self._rule(began_us)
            if not (hush_us := self.hush.left_us(began_us)):
                self._publish()
            wait_us = min(self._wait_us(moved), hush_us or _LONGEST_WAIT_US)
            select.select(self._sources(), (), (), max(0, began_us + wait_us - clock_us()) / 1e6)

    def _rule(self, now_us: int) -> bool:
        """From the sources to the lamps. Returns whether time could move on."""
        table, before_us, through_us = self._table, self._through_us, now_us
        for source in self._sources():
            report = source.collect(now_us)
            for heard in report.inputs:
                table.add(heard)
                # USB slaps are timed by the main thread, which must therefore not stand back.
                if isinstance(heard, SlapEdge) and heard.closed and source is not self.mailbox:
                    self.hush.begin(now_us)
            if report.through_us is not None:
                through_us = min(through_us, report.through_us)
        self._through_us = max(before_us, through_us)
        outputs = table.run_until(self._through_us)
        self._light(table.lit)
        self._unsent += outputs
        if any(isinstance(output, Cue) and output.buttons for output in outputs):
            self.hush.cut_short()
        return through_us > before_us

    def _publish(self) -> None:
        outputs, self._unsent = self._unsent, []
        self._fit(self._table.needs, self._fittings.on_demand)
        if (view := self._table.view()) != self.view:
            self.view = view
            self.changed.set()
        self.hush.end()
        self._hand_on(outputs)

    def _wait_us(self, moved: bool) -> int:
        if (deadline_us := self._table.deadline_us) is None:
            return _LONGEST_WAIT_US
        shortest_us = _SHORTEST_WAIT_US if moved else _STALLED_WAIT_US
        return min(_LONGEST_WAIT_US, max(shortest_us, deadline_us - self._through_us))

    def _sources(self) -> list[Source]:
        sound = [self._fittings.sound.statuses] if self._fittings.sound else []
        return [*self._fittings.sources, *sound, *self._sources_of_our_own()]

    def _sources_of_our_own(self) -> list[Source]:
        return [self.mailbox, *self._on_demand.values()]

    def _light(self, lit: frozenset[int]) -> None:
        try:
            if self._fittings.lamps:
                self._fittings.lamps.show(lit)
        except RefereeError as error:
            self._table.add(Status("lamps", str(error)))

    def _hand_on(self, outputs: Sequence[Output]) -> None:
        if sound := self._fittings.sound:
            for output in outputs:
                sound.take(output)
        clerks = self._clerks if outputs else []
        told = [clerk.submit(self._tell, listen, outputs) for listen, clerk in clerks]
        if Quit(power_off=True) in outputs and (service := self._fittings.service):
            # After the listeners have saved. The box runs on meanwhile, to show a refusal.
            self._power.submit(wait, told, _LISTENING_S)
            self._power.submit(service.power_off)
        elif any(isinstance(output, Quit) for output in outputs):
            self.stop()

    def _tell(self, listen: Listener, outputs: Sequence[Output]) -> None:
        try:
            for output in outputs:
                listen(output)
        except BrokenPipeError:
            self.stop()
        except OSError as error:
            self.mailbox.put(Status("output", f"Cannot write: {error.strerror}"))

    def _fit(self, needs: frozenset[str], makers: Mapping[str, Callable[[], Source]]) -> None:
        """A reader or a camera runs, and holds rulings back, only while a scene needs it."""
        for name in self._on_demand.keys() - needs:
            self._on_demand.pop(name).close()
            self._table.forget(name)
        for name in needs - self._on_demand.keys():
            if name in makers:
                self._on_demand[name] = makers[name]()
            elif name not in self._table.stage.problems:
                self._table.add(Status(name, f"No {name} is set up in the configuration"))
