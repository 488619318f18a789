"""The emulated box from outside: its power, TV, speaker and USB sockets, and hands inside."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

from referee.runtime.sdl import pygame

PROJECT = Path(__file__).parents[3]
PATIENCE_S = int(os.environ.get("PATIENCE_S", "600"))  # only a failure waits this long
WAV_HEADER = 44


class Machine:
    def __init__(self, card, folder):
        self._card, self._folder = card, folder
        self._rig = self._hands = None
        self.console = folder / "console"

    @property
    def running(self):
        return bool(self._rig) and self._rig.poll() is None

    def plug_in(self):
        options = "--screen", "800x480", "--keyboard", "--limit", "3600"
        with self.console.open("w") as console:
            self._rig = subprocess.Popen(
                [PROJECT / "tests/kernel/rig/run", *options, "--disk", self._card, "--out", "."],
                cwd=self._folder,
                stdout=console,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )
        with self.wait_for(lambda: self._connect("hands"), 0.1) as hands:
            self._hands = hands.makefile("rw")

    def unplug(self):
        if self.running:
            os.killpg(self._rig.pid, signal.SIGTERM)
            self._rig.wait()
        if self._hands:
            self._hands.close()

    def wait_for(self, done, pause_s=0.5, otherwise="it never happened"):
        limit_s = time.monotonic() + PATIENCE_S
        while not (result := done()):
            assert self.running or done(), self.console.read_text(errors="replace")
            assert time.monotonic() < limit_s, otherwise
            time.sleep(pause_s)
        return result

    def ask(self, *request):
        """Call a method of the guest's `Hands`."""
        print(json.dumps(request), file=self._hands, flush=True)
        line = self._hands.readline()
        assert line, self.console.read_text(errors="replace")
        answer = json.loads(line)
        assert "error" not in answer, answer["error"]
        return answer["result"]

    def shell(self, script):
        return self.ask("shell", script)

    def wait(self, seconds):
        return self.ask("wait", seconds)

    def unit(self, name):
        return self.shell(f"systemctl show --value --property {name} referee")

    def journal(self):
        """What the unit has logged, in every boot that the machine remembers."""
        return self.shell("journalctl --quiet --output=cat --unit=referee").splitlines()

    def after(self, action, wanted):
        """The first line with these words that the journal gains."""
        before = len(self.journal())
        action()
        return self.wait_for(
            lambda: next((line for line in self.journal()[before:] if wanted in line), None),
            otherwise=f"the log never said {wanted!r}",
        )

    def console_text(self):
        """What the TV's text console holds."""
        return self.shell("cat /dev/vcs1")

    def press(self, name):
        """A key of the USB keyboard, by QEMU's name for it."""
        self.monitor(f"sendkey {name} 50")

    def keys(self, *names):
        for name in names:
            self.press(name)
            self.wait(0.15)

    def screen(self, name="screen"):
        """What the TV shows. It is also left as a picture, to be looked at."""
        self.monitor("screendump screen.ppm")
        picture = pygame.image.load(self._folder / "screen.ppm")
        pygame.image.save(picture, self._folder / f"{name}.png")
        return picture

    def watch(self, name, wanted):
        """Wait for a picture that is `wanted`."""
        judged = set()

        def look():
            picture = self.screen(name)
            if (pixels := hash(picture.get_buffer().raw)) in judged:
                return False
            judged.add(pixels)
            return wanted(picture)

        self.wait_for(look, 1, f"the TV never showed it: see {self._folder / name}.png")

    def sound(self):
        """All that has been played since it was plugged in: 16-bit stereo at 48 kHz."""
        return (self._folder / "sound.wav").read_bytes()[WAV_HEADER:]

    def monitor(self, command):
        with self._connect("monitor") as monitor:
            monitor.sendall(f"{command}\n".encode())
            heard = b""
            while heard.count(b"(qemu) ") < 2:
                if not (more := monitor.recv(4096)):
                    raise ConnectionError("the machine is off")
                heard += more
        assert b"Error" not in heard, heard

    def _connect(self, name):
        line = socket.socket(socket.AF_UNIX)
        with contextlib.chdir(self._folder):  # a socket's path must be short
            if line.connect_ex(name):
                return line.close()
        line.settimeout(PATIENCE_S)
        return line
