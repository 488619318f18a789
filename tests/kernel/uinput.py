"""The far side of the guest's input devices: keyboards and pads made with uinput."""

import fcntl
import os
import struct

from tests.kernel.board import clock_us

UI_SET_EVBIT, UI_SET_KEYBIT, UI_SET_ABSBIT = 0x40045564, 0x40045565, 0x40045567
UI_DEV_SETUP, UI_DEV_CREATE = 0x405C5503, 0x5501
EV_SYN, EV_KEY, EV_ABS, BUS_USB, BTN_JOYSTICK = 0, 1, 3, 3, 0x120
KEY_ENTER, KEY_Q, KEY_P, KEY_H, KEY_LEFTSHIFT, KEY_UP = 28, 16, 25, 35, 42, 103
DIGITS = dict(zip("1234567890", range(2, 12), strict=True))


class Gadget:
    """A device that is plugged in until it is closed. None has a serial number."""

    def __init__(self, name, codes, axes=0):
        self._fd = os.open("/dev/uinput", os.O_WRONLY)
        for kind in (EV_KEY, EV_ABS) if axes else (EV_KEY,):
            fcntl.ioctl(self._fd, UI_SET_EVBIT, kind)
        for code in codes:
            fcntl.ioctl(self._fd, UI_SET_KEYBIT, code)
        for axis in range(axes):
            fcntl.ioctl(self._fd, UI_SET_ABSBIT, axis)
        setup = struct.pack("4H80sI", BUS_USB, 1, 2, 3, name.encode(), 0)
        fcntl.ioctl(self._fd, UI_DEV_SETUP, setup)
        fcntl.ioctl(self._fd, UI_DEV_CREATE)

    def set(self, code, value, kind=EV_KEY):
        """Send one report. Returns the time just before."""
        report = struct.pack("2l2Hi" * 2, 0, 0, kind, code, value, 0, 0, EV_SYN, 0, 0)
        us = clock_us()
        os.write(self._fd, report)
        return us

    def close(self):
        os.close(self._fd)


def pad():
    """A twelve-button encoder with a stick."""
    return Gadget("Encoder", range(BTN_JOYSTICK, BTN_JOYSTICK + 12), axes=2)


def keyboard(name="Keyboard"):
    return Gadget(name, range(1, 128))
