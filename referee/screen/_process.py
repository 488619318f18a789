"""The screen's process: `python -m referee.screen._process LINE INPUTS`, two descriptors."""

import contextlib
import socket
import sys

from referee._child_process import line_to_the_box


def main() -> None:
    line = line_to_the_box()
    # Imported here, so that pygame loads at the lower priority.
    from referee.screen._loop import ScreenLoop
    from referee.screen._uplink import Uplink

    with contextlib.suppress(EOFError, ConnectionError):  # the box has stopped
        box = Uplink(line, socket.socket(fileno=int(sys.argv[2])))
        with contextlib.closing(ScreenLoop(line.recv(), box)) as loop:
            loop.run()


if __name__ == "__main__":
    main()
