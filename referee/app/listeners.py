"""Everything that hears from the table, and how its outputs reach them."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from types import UnionType
from typing import Any, Protocol

from referee.app.failures import Failures
from referee.app.worker import Worker
from referee.messages.outputs import Output


class Listener(Protocol):
    """Something that acts on the table's outputs: the lamps, the screen, the store and so on."""

    @property
    def name(self) -> str:
        """What the players are told has failed, if `take` raises."""

    @property
    def hears(self) -> type | UnionType:
        """The kinds of output that it takes."""

    @property
    def may_block(self) -> bool:
        """Whether `take` can wait on a file or a terminal, and so needs a thread of its own."""

    def take(self, output: Any, /) -> None: ...


class Listeners:
    """Hands outputs to those that hear them, in order. One that fails or blocks harms no other."""

    def __init__(
        self, listeners: Sequence[Listener], failures: Failures, stop: Callable[[], None]
    ) -> None:
        self._failures, self._stop = failures, stop
        self._listeners = [
            (listener, Worker(listener.name) if listener.may_block else None)
            for listener in listeners
        ]

    def tell(self, outputs: Sequence[Output]) -> None:
        """Never blocks, and never raises."""
        for listener, thread in self._listeners if outputs else ():
            for output in outputs:
                if not isinstance(output, listener.hears):
                    continue
                if thread:
                    thread.submit(self._tell_one, listener, output)
                else:
                    self._tell_one(listener, output)

    def caught_up(self) -> list[Future[None]]:
        """A future for each listener thread, done once it has heard all that was told so far."""
        return [thread.caught_up() for _, thread in self._listeners if thread]

    def close(self) -> None:
        """Never waits: what a listener has not yet heard is dropped."""
        for _, thread in self._listeners:
            if thread:
                thread.close()

    def _tell_one(self, listener: Listener, output: Output) -> None:
        try:
            listener.take(output)
        except BrokenPipeError:  # whoever was reading has all that they want
            self._stop()
        except Exception as error:  # noqa: BLE001 - the game must outlive any listener's bug
            self._failures.report(listener.name, error)
