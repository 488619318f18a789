"""Opening a reader's serial port, and what to say when that fails."""

import errno
import termios
from typing import Final

import serial

from referee.text.wording import Text

PORT_ERRORS: Final = (OSError, termios.error)  # pyserial lets both through; its own are OSErrors
_GONE: Final = (errno.ENOENT, errno.ENODEV, errno.ENXIO, errno.EIO)

MISSING = Text("No card reader at {port}: plug it in, or check the port's name")
UNPLUGGED = Text("The card reader at {port} is unplugged: plug it back in")
_NOT_PERMITTED = Text(
    "Not allowed to use the card reader at {port}: add this user to the dialout group"
)
_BUSY = Text("Another program is using the card reader at {port}: close that program")
_UNUSABLE = Text(
    "{port} is not a serial port that runs at {baud} baud: check the reader's port and baud"
)


def open_port(path: str, baud: int) -> serial.Serial:
    """A port that no other program may use, and that never blocks.

    With any other write timeout, pyserial fails a good write if this thread is kept waiting.
    """
    return serial.Serial(path, baud, timeout=0, write_timeout=0, exclusive=True)


def why_not_open(error: Exception, absent: Text) -> Text:
    """Words with `{port}` and `{baud}` to fill in. `absent` is what to say if there is no port."""
    number = error.errno if isinstance(error, OSError) else None
    if number in _GONE:
        return absent
    if number in (errno.EACCES, errno.EPERM):
        return _NOT_PERMITTED
    if number in (errno.EBUSY, errno.EAGAIN):
        return _BUSY
    return _UNUSABLE
