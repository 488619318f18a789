"""The emulated box from outside: its TV, its USB keyboard, and hands inside it."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

from referee.runtime.sdl import pygame

PROJECT = Path(__file__).parents[3]
PATIENCE_S = 600  # only a failure waits this long


class Machine:
    def __init__(self, folder):
        self._folder = folder
        self.console = folder / "console"
        options = ["--systemd", "--screen", "800x480", "--keyboard", "--limit", "3600"]
        guest = [sys.executable, "-m", "tests.kernel.service.guest"]
        with self.console.open("w") as console:
            self._rig = subprocess.Popen(
                [PROJECT / "tests/kernel/rig/run", *options, "--out", folder, *guest],
                cwd=PROJECT,
                stdout=console,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )

    @property
    def running(self):
        return self._rig.poll() is None

    def close(self):
        if self.running:
            os.killpg(self._rig.pid, signal.SIGTERM)
        self._rig.wait()

    def wait_for(self, done, pause_s=1):
        limit_s = time.monotonic() + PATIENCE_S
        while not (result := done()):
            assert self.running, self.console.read_text(errors="replace")
            assert time.monotonic() < limit_s, "it never happened"
            time.sleep(pause_s)
        return result

    def ask(self, *request):
        """Call a method of the guest's `Hands`."""
        draft, path = self._folder / "request", self._folder / "answer"
        draft.write_text(json.dumps(request))
        draft.replace(self._folder / "ask")
        self.wait_for(path.exists, 0.05)
        answer = json.loads(path.read_text())
        path.unlink()
        assert "error" not in answer, answer["error"]
        return answer["result"]

    def shell(self, script):
        return self.ask("shell", script)

    def unit(self, name):
        return self.shell(f"systemctl show --value --property {name} referee")

    def journal(self):
        return self.shell("journalctl --quiet --output=cat --unit=referee").splitlines()

    def settle(self):
        """Wait until the box has been round its main loop, and so has heard all that was done."""
        for _ in range(2):
            fed = self.unit("WatchdogTimestampMonotonic")
            self.wait_for(lambda fed=fed: self.unit("WatchdogTimestampMonotonic") != fed)

    def keys(self, *names):
        for name in names:
            self._monitor(f"sendkey {name}")
            time.sleep(0.3)

    def screen(self, name="screen"):
        """What the TV shows. It is also left as a picture, to be looked at."""
        self._monitor(f"screendump {self._folder / 'screen.ppm'}")
        picture = pygame.image.load(self._folder / "screen.ppm")
        pygame.image.save(picture, self._folder / f"{name}.png")
        return picture

    def _monitor(self, command):
        with socket.socket(socket.AF_UNIX) as monitor:
            monitor.settimeout(PATIENCE_S)
            with contextlib.chdir(self._folder):  # a socket's path must be short
                monitor.connect("monitor")
            monitor.sendall(f"{command}\n".encode())
            heard = b""
            while heard.count(b"(qemu) ") < 2:
                if not (more := monitor.recv(4096)):
                    raise ConnectionError("the machine is off")
                heard += more
