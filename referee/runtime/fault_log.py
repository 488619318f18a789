"""The box's own record of its starts, stops, problems and bugs, which holds only safe fields.

The service may not read the system's journal, so a report from Set-up has only this to go on.
"""

import logging
import os
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import TracebackType
from typing import Final

from referee.errors import OtherBoxError
from referee.messages.problems import part_name
from referee.runtime.safe_fields import safe_text, safe_traceback

NAME: Final = "faults.log"
_OLDER: Final = "faults.old.log"
_MOST_BYTES: Final = 128 * 1024
_FOLDER_VARIABLE: Final = "REFEREE_FAULT_LOG"  # through which child processes find the folder
_PROGRAM: Final = logging.getLogger("referee")


class _FaultLog(logging.Handler):
    """Appends each record's template and safe values. It never makes the folder, or raises."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder

    def emit(self, record: logging.LogRecord) -> None:
        values = (part_name(v) if type(v) is str else v for v in record.args or ())
        lines = [str(record.msg) % tuple(map(safe_text, values))]
        if record.exc_info and (error := record.exc_info[1]):
            lines += safe_traceback(error)
        stamped = (f"{time.monotonic():10.3f}  {line}".encode() for line in lines)
        with suppress(OSError), (self._folder / NAME).open("ab") as file:
            file.write(b"".join(b"%s %s\n" % (_checksum(line), line) for line in stamped))
            if file.tell() > _MOST_BYTES:
                (self._folder / NAME).replace(self._folder / _OLDER)


@contextmanager
def keeping_a_fault_log(folder: Path) -> Iterator[None]:
    """Keep what this process and its children log, and any exception that ends the block."""
    handlers = _add_handlers(folder)
    os.environ[_FOLDER_VARIABLE] = str(folder)
    try:
        yield
    except OtherBoxError:
        raise
    except Exception:
        _PROGRAM.info("The box stopped for a fault", exc_info=True)
        raise
    finally:
        del os.environ[_FOLDER_VARIABLE]
        for handler in handlers:
            _PROGRAM.removeHandler(handler)


def join_the_fault_log() -> None:
    """Have a child process keep its bugs in the fault log, if the box has one."""
    if folder := os.environ.get(_FOLDER_VARIABLE):
        _add_handlers(Path(folder))


def log_a_crash(_: type[BaseException], error: BaseException, __: TracebackType | None) -> None:
    """A `sys.excepthook`."""
    _PROGRAM.error("A child process failed", exc_info=error)


def read_fault_log(folder: Path) -> list[str]:
    """Its lines, oldest first. A damaged card can put any file's text here, so each is checked."""
    content = b""
    for name in _OLDER, NAME:
        with suppress(OSError):
            content += (folder / name).read_bytes()
    entries = (entry.partition(b" ") for entry in content.splitlines())
    return [line.decode() for checksum, _, line in entries if line and checksum == _checksum(line)]


def _add_handlers(folder: Path) -> list[logging.Handler]:
    """Python stops printing errors by itself once there is a handler, so that one is added too."""
    handlers = [_FaultLog(folder), *filter(None, [logging.lastResort])]
    _PROGRAM.setLevel(logging.INFO)
    for handler in handlers:
        _PROGRAM.addHandler(handler)
    return handlers


def _checksum(line: bytes) -> bytes:
    return b"%08x" % zlib.crc32(line)
