"""The hands inside the emulated box. They use nothing of the program that they are testing.

The host sends a line of [name, arguments…], and reads back that method's result.
"""

import json
import subprocess
import time
import traceback
from pathlib import Path

from tests.kernel import uinput
from tests.kernel.board import Board

PORTS = Path("/sys/class/virtio-ports")


class Hands:
    def __init__(self):
        self._board = Board()
        self._pads = {}

    def shell(self, script):
        done = subprocess.run(["bash", "-ec", script], capture_output=True, errors="replace")
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def wait(self, seconds):
        """By the box's clock, which runs slower than the host's while it is busy. Returns it."""
        time.sleep(seconds)
        return time.monotonic()

    def slap(self, *pins):
        """Press these buttons in this order, 20 ms apart, and let them rest afterwards."""
        closing = [(20_000 * place, pin, True) for place, pin in enumerate(pins)]
        self._board.play(closing + [(us + 50_000, pin, False) for us, pin, _ in closing])
        time.sleep(0.05)

    def slap_and_see(self, pin, lamp):
        """Whether the lamp lights. It only blinks, which a stalled guest can miss."""
        for _ in range(100):
            self.slap(pin)
            time.sleep(0.05)
            if self._board.high(lamp):
                return True
        return False

    def plug(self, name):
        self._pads[name] = uinput.pad()

    def unplug(self, name):
        self._pads.pop(name).close()

    def pad(self, name, button, *levels):
        for level in levels:
            self._pads[name].set(uinput.BTN_JOYSTICK + button - 1, level)


def serve():
    hands = Hands()
    (port,) = PORTS.iterdir()
    with Path("/dev", port.name).open("r+b", buffering=0) as line:
        for request in line:
            name, *arguments = json.loads(request)
            try:
                answer = {"result": getattr(hands, name)(*arguments)}
            except (AssertionError, OSError):
                answer = {"error": traceback.format_exc()}
            unsent = json.dumps(answer).encode() + b"\n"
            while unsent:
                unsent = unsent[line.write(unsent) :]


if __name__ == "__main__":
    serve()
