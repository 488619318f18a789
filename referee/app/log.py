"""The log: a line on standard output for each ruling and each problem."""

import logging
from typing import Final

from referee.messages.outputs import LogLine, ProblemChanged
from referee.runtime.safe_fields import Safe, safe_text

_LOG: Final = logging.getLogger(__name__)


class Log:
    """The listener that prints the log, and passes problems on to the fault log."""

    name = "log"
    hears = LogLine | ProblemChanged
    may_block = True  # a terminal can be paused

    def take(self, output: LogLine | ProblemChanged) -> None:
        if isinstance(output, LogLine):
            print(output.line, flush=True)
        elif problem := output.status.problem:
            _LOG.info("Problem with the %s: %s", output.status.kind.owner, Safe(safe_text(problem)))
        else:
            _LOG.info("Cleared: a problem with the %s", output.status.kind.owner)
