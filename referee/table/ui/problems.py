"""The problems that the box has now."""

from collections.abc import Collection
from typing import Final, NamedTuple

from referee.messages.inputs import Status
from referee.messages.problems import Device, Lifetime, ProblemKind
from referee.text.language import english
from referee.text.wording import Wording

_MINUTE_US: Final = 60_000_000


class _Problem(NamedTuple):
    text: Wording
    reported_us: int


class Problems:
    """Each problem that a device has reported, until it is cleared or its lifetime ends."""

    def __init__(self) -> None:
        self._problems: dict[ProblemKind, _Problem] = {}

    def __contains__(self, kind: object) -> bool:
        return kind in self._problems

    def get(self, kind: ProblemKind) -> Wording | None:
        return self._problems[kind].text if kind in self._problems else None

    @property
    def notices(self) -> list[Wording]:
        return [problem.text for kind, problem in self._problems.items() if kind.on_notice_bar]

    @property
    def need_restart(self) -> bool:
        return any(kind.needs_restart for kind in self._problems)

    def report(self, status: Status, now_us: int) -> str | None:
        """Take a device's word. Returns a line for the log, if anything has changed."""
        before = self.get(status.kind)
        if status.problem:
            self._problems[status.kind] = _Problem(status.problem, now_us)
        else:
            self._problems.pop(status.kind, None)
        if status.problem == before:
            return None
        if status.problem:
            return english(status.problem)
        return f"Cleared: {english(before or '')}"  # not shown

    def expire(self, now_us: int, needed: Collection[Device]) -> None:
        """Forget the problems whose lifetimes have ended."""
        for kind, problem in list(self._problems.items()):
            unneeded = kind.lifetime is Lifetime.WHILE_NEEDED and kind.owner not in needed
            old = now_us - problem.reported_us >= _MINUTE_US
            if unneeded or (old and kind.lifetime is Lifetime.ONE_MINUTE):
                del self._problems[kind]
