"""The screen's process: `python -m referee.screen.process.main LINE INPUTS`, two descriptors."""

import contextlib
import socket
import sys

from referee.runtime.child_process import line_to_the_box
from referee.runtime.loading import loading_for_good


def main() -> None:
    line = line_to_the_box()
    # Imported here, so that pygame loads at the lower priority.
    with loading_for_good():
        from referee.screen.process.loop import ScreenLoop
        from referee.screen.process.uplink import Uplink

    with contextlib.suppress(EOFError, ConnectionError):  # the box has stopped
        box = Uplink(line, socket.socket(fileno=int(sys.argv[2])))
        with contextlib.closing(ScreenLoop(line.recv(), box)) as loop:
            loop.run()


if __name__ == "__main__":
    main()
