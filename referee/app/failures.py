"""Turns an exception that the box has survived into a notice, and a traceback in the log."""

import traceback
from collections.abc import Callable
from concurrent.futures import Future

from referee.app.worker import Worker
from referee.errors import RefereeError
from referee.messages.inputs import Input, Status
from referee.messages.problems import Device, Lifetime, ProblemKind


class Failures:
    """Reports each failure to the table, and logs each bug once. Any thread may use it."""

    def __init__(self, post: Callable[[Input], None]) -> None:
        self._post = post
        self._thread = Worker("errors")  # standard error can block
        self._logged: set[tuple[str, str]] = set()

    def report(self, part: str, error: Exception) -> None:
        """`part` is what failed, in the players' words: "screen", "game"."""
        kind = ProblemKind(Device.PROGRAM, part, Lifetime.ONE_MINUTE)
        self._post(Status(kind, self._explained(part, error)))

    def caught_up(self) -> Future[None]:
        return self._thread.caught_up()

    def close(self) -> None:
        self._thread.close()

    def _explained(self, part: str, error: Exception) -> str:
        if isinstance(error, RefereeError):
            return str(error)
        if isinstance(error, OSError):
            return f"The {part} failed: {error.strerror or error}"
        if (bug := (part, repr(error))) not in self._logged:
            self._logged.add(bug)
            self._thread.submit(traceback.print_exception, error)
        return f"The {part} failed ({type(error).__name__}); the log has the details"
