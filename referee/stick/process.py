"""The stick's process, which does one job and ends."""

from contextlib import suppress

from referee.runtime.child_process import line_to_the_box
from referee.stick.jobs import Job

if __name__ == "__main__":
    with line_to_the_box() as line, suppress(EOFError, ConnectionError):  # the box is stopping
        line.send(Job(line.recv(), line.send).do())
