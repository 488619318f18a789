"""The source of every key and pad on a box with no desktop."""

import contextlib
import functools
import os
import select
import threading
from collections import deque
from pathlib import Path
from typing import Final

from referee.config import Config
from referee.controls.pads import PadRoll
from referee.devices.usb.event_device import EventDevice
from referee.devices.usb.layout import Layout, load_layout
from referee.devices.usb.plugged import Plugged, is_keyboard, is_pad
from referee.messages.inputs import Input, Status
from referee.messages.problems import Device, ProblemKind
from referee.runtime.source import Mailbox, Report, clock_us
from referee.runtime.watched_thread import WatchedThread
from referee.text.wording import Text, Wording
from referee.timing.in_order import earliest

FOLDER: Final = Path("/dev/input")
DELIVERY_US: Final = 2_000  # allowed for the kernel to queue an event after it is stamped
_LOOK_US: Final = 500_000  # between looks for new devices
_UDEV_US: Final = 3_000_000  # a new device is root's alone until udev has given it a group
_FORBIDDEN: Final = ProblemKind(Device.KEYPAD, "forbidden")


class UsbControls:
    """A source of keys, slaps and typed tags. They wait in the kernel, stamped, until collected.

    Opening or closing a device can take 50 ms, so a thread does that. It is also the alarm clock
    for keys that wait to show that no reader typed them.
    """

    def __init__(self, config: Config) -> None:
        self._config, self._roll = config, PadRoll()
        self._plugged: dict[int, Plugged] = {}  # by descriptor
        self._arrived: deque[tuple[EventDevice, Layout]] = deque()
        self._gone: deque[EventDevice] = deque()
        self._due_us: int | None = None
        self._stirred = threading.Event()
        self._mailbox = Mailbox()
        self._poll = select.epoll()
        self._poll.register(self._mailbox, select.EPOLLIN)
        # Only the thread uses these.
        self._layout = functools.cache(load_layout)
        self._seen: set[tuple[str, int]] = set()
        self._refused_us: int | None = None
        self._problem: Wording | None = None
        self._thread = WatchedThread("USB watcher", self._watch, self._mailbox)
        self._thread.start()

    def fileno(self) -> int:
        return self._poll.fileno()

    def collect(self, now_us: int) -> Report:
        inputs = list(self._mailbox.collect(now_us).inputs)
        through_us = now_us - DELIVERY_US
        ready = {fd for fd, _ in self._poll.poll(0)} if self._plugged else set()
        for fd, plugged in list(self._plugged.items()):
            if fd in ready or plugged.keyboard.due_us:
                inputs += self._read(plugged, through_us)
        while self._arrived:  # after any have left, since one of those may be back
            device, layout = self._arrived.popleft()
            self._poll.register(device, select.EPOLLIN)
            self._plugged[device.fileno()] = new = Plugged(device, self._config, layout, self._roll)
            inputs += self._read(new, through_us)
        keyboards = [plugged.keyboard for plugged in self._plugged.values()]
        if (due_us := earliest(*(keyboard.due_us for keyboard in keyboards))) != self._due_us:
            self._due_us = due_us
            self._stirred.set()
        if not keyboards:
            return Report(inputs, None)
        waiting_us = earliest(*(keyboard.waiting_us for keyboard in keyboards))
        return Report(inputs, through_us if waiting_us is None else min(through_us, waiting_us - 1))

    def close(self) -> None:
        self._thread.stopping.set()
        self._stirred.set()
        self._thread.stop()
        unread = (device for device, _ in self._arrived)
        for device in *self._gone, *unread, *(each.device for each in self._plugged.values()):
            device.close()
        self._poll.close()
        self._mailbox.close()

    def _read(self, plugged: Plugged, through_us: int) -> list[Input]:
        try:
            return plugged.hear(plugged.device.read(), through_us)
        except OSError:
            self._poll.unregister(plugged.device)
            del self._plugged[plugged.device.fileno()]
            self._gone.append(plugged.device)
            return plugged.unplugged(clock_us())

    # The thread

    def _watch(self) -> None:
        look_us = 0
        while True:
            self._stirred.clear()
            if self._thread.stopping.is_set():
                return
            if clock_us() >= look_us:
                self._look()
                look_us = clock_us() + _LOOK_US
            wake_us, now_us = look_us, clock_us()
            if (due_us := self._due_us) and due_us + DELIVERY_US <= now_us:
                self._mailbox.ring()
            elif due_us:
                wake_us = min(wake_us, due_us + DELIVERY_US)
            self._stirred.wait((wake_us - now_us) / 1e6)

    def _look(self) -> None:
        while self._gone:
            self._gone.popleft().close()
        present, refused = _event_files(), False
        self._seen &= present
        for name, inode in sorted(present - self._seen):
            try:
                self._open(FOLDER / name)
                self._seen.add((name, inode))
            except OSError as error:  # it is not ours yet, or it has gone again
                refused |= isinstance(error, PermissionError)
        self._say_if_refused(refused=refused)

    def _open(self, path: Path) -> None:
        device = EventDevice(path)
        if is_keyboard(device) or is_pad(device):
            self._arrived.append((device, self._layout()))
            self._mailbox.ring()
        else:
            device.close()

    def _say_if_refused(self, *, refused: bool) -> None:
        self._refused_us = (self._refused_us or clock_us()) if refused else None
        problem = None
        if self._refused_us and clock_us() - self._refused_us >= _UDEV_US:
            problem = Text(
                "Not allowed to read USB keyboards and pads: add this user to the input group"
            )
        if problem != self._problem:
            self._problem = problem
            self._mailbox.put(Status(_FORBIDDEN, problem))


def _event_files() -> set[tuple[str, int]]:
    """Each name, with the inode that tells the file from an earlier one of that name."""
    with contextlib.suppress(OSError), os.scandir(FOLDER) as entries:
        return {(entry.name, entry.inode()) for entry in entries if entry.name.startswith("event")}
    return set()
