"""Runs `referee check` in its own process, because a driver that it tries may crash or hang."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from threading import Thread
from typing import Final

from referee.messages.check import Finding, Verdict
from referee.messages.inputs import Checked
from referee.messages.outputs import RunCheck
from referee.runtime.child_process import ChildProcess
from referee.runtime.source import Mailbox
from referee.text.wording import Text

_PATIENCE_S: Final = 180  # for each finding; the screen's check has a shorter limit of its own


def results_of(job: str, data: Path, config_file: Path | None) -> Iterator[tuple[str, Finding]]:
    """Each finding with its topic. The job is "check", or one of a report's measurements."""
    arguments = job, str(data), str(config_file or "")
    try:
        with closing(ChildProcess("referee.check.worker", *arguments)) as child:
            child.be_patient(_PATIENCE_S)
            yield from iter(child.receive, None)
    except BlockingIOError:
        yield job, Finding(Verdict.FAULT, Text("it hung before it had finished"))
    except (OSError, EOFError):
        yield job, Finding(Verdict.FAULT, Text("it crashed before it had finished"))


class Checker(Mailbox):
    """The listener that runs the check when Set-up asks, and the source of its result."""

    name = "check"
    hears = RunCheck
    may_block = False

    def __init__(self, data: Path, config_file: Path | None) -> None:
        super().__init__()
        self._data, self._config_file = data, config_file
        self._running = False

    def take(self, _: RunCheck) -> None:
        if not self._running:
            self._running = True
            Thread(target=self._run, name=self.name, daemon=True).start()

    def _run(self) -> None:
        try:
            found = tuple(results_of("check", self._data, self._config_file))
        finally:
            self._running = False
        self.put_now(lambda us: [Checked(us, found)])
