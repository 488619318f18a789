"""Turns an exception that the box has survived into a notice, and a traceback in the log."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Final

from referee.app.worker import Worker
from referee.errors import RefereeError
from referee.messages.inputs import Input, Status
from referee.messages.problems import Device, Lifetime, ProblemKind, part_name
from referee.text.wording import Text, Wording

_LOG: Final = logging.getLogger(__name__)


class Failures:
    """Reports each failure to the table, and logs each bug once. Any thread may use it."""

    def __init__(self, post: Callable[[Input], None]) -> None:
        self._post = post
        self._thread = Worker("errors")  # standard error can block
        self._logged: set[tuple[str, str]] = set()

    def report(self, part: str, error: Exception) -> None:
        """`part` is the name of what failed, such as "screen" or "game"."""
        kind = ProblemKind(Device.PROGRAM, part, Lifetime.ONE_MINUTE)
        self._post(Status(kind, self._explained(part, error)))

    def caught_up(self) -> Future[None]:
        return self._thread.caught_up()

    def close(self) -> None:
        self._thread.close()

    def _explained(self, part: str, error: Exception) -> Wording:
        if isinstance(error, RefereeError):
            return error.wording
        if isinstance(error, OSError):
            return Text(
                "The {part} failed: {error}",
                part=part_name(part),
                error=error.strerror or str(error),
            )
        if (bug := (part, repr(error))) not in self._logged:
            self._logged.add(bug)
            self._thread.submit(partial(_LOG.error, "The %s failed", part, exc_info=error))
        return Text(
            "The {part} failed ({error}); the log has the details",
            part=part_name(part),
            error=type(error).__name__,
        )
