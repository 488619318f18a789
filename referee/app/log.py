"""The log: a line on standard output for each ruling and each problem."""

from referee.messages.outputs import LogLine


class Log:
    """The listener that prints the log."""

    name = "log"
    hears = LogLine
    may_block = True  # a terminal can be paused

    def take(self, output: LogLine) -> None:
        print(output.line, flush=True)
