"""Runs in the guest, under systemd: installs the unit, then does what the host asks.

The host writes [name, arguments…] to /out/ask, and reads that function's result from /out/answer.
"""

import json
import shlex
import subprocess
import sys
import sysconfig
import time
import traceback
from pathlib import Path

from referee.controls.pads import SETTLE_US
from tests.kernel import uinput
from tests.kernel.board import Board

OUT = Path("/out")
PREFIX = Path("/opt/referee/current")

# What systemd/install.sh does, without apt and pip. The host's Python and checkout may be in a
# home, which the unit cannot see, so they are mounted where it can.
INSTALL = f"""
source systemd/common.sh
for file in "${{!PLACES[@]}}"; do
  if [[ $file == referee-* ]]; then mode=755; else mode=644; fi
  install -D -m $mode "systemd/$file" "${{PLACES[$file]}}"
done
systemd-sysusers referee.conf
mkdir -p {PREFIX}/{{bin,base,libraries,source/referee}} /etc/referee
mount --bind {shlex.quote(sys.base_prefix)} {PREFIX}/base
mount --bind {shlex.quote(sysconfig.get_path("platlib"))} {PREFIX}/libraries
mount --bind referee {PREFIX}/source/referee
cat > {PREFIX}/bin/referee <<'END'
#!/bin/sh
export LD_LIBRARY_PATH={PREFIX}/base/lib PYTHONPATH={PREFIX}/source:{PREFIX}/libraries
exec {PREFIX}/base/bin/python{sysconfig.get_python_version()} -m referee "$@"
END
cat > {PREFIX}/bin/python <<'END'
#!/bin/sh
exec {shlex.quote(sys.executable)} "$@"
END
chmod +x {PREFIX}/bin/*

mkdir /etc/systemd/system/referee.service.d
cat /proc/cpuinfo > /run/cpuinfo
cat > /etc/systemd/system/referee.service.d/emulator.conf <<'END'
[Service]
# It is slow, and slower on a busy host.
TimeoutSec=10min
# A box that hangs as it stops leaves each thread's stack in the journal.
TimeoutStopSec=4min
FinalKillSignal=SIGABRT
Environment=PYTHONFAULTHANDLER=1
# The unit gets a fresh /proc, without the rig's Pi revision.
BindReadOnlyPaths=/run/cpuinfo:/proc/cpuinfo
END
systemctl daemon-reload
systemctl start dbus systemd-logind polkit
systemctl service-watchdogs no # until the test of it, for the same reason of slowness
udevadm control --reload
udevadm trigger --settle --subsystem-match=gpio
"""


class Hands:
    def __init__(self):
        self._board = Board()
        self._pads = {}

    def shell(self, script):
        # The host's polling must not starve the screen's process, which has a low priority.
        done = subprocess.run(
            ["nice", "-n", "15", "bash", "-ec", script], capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def install(self, config):
        self.shell(INSTALL)
        Path("/etc/referee/referee.toml").write_text(config)

    def slap(self, pin):
        self._board.play([(0, pin, True), (50_000, pin, False)])

    def slap_and_see(self, pin, lamp):
        """Whether the lamp lights. It only blinks, which a stalled guest can miss."""
        for _ in range(100):
            self.slap(pin)
            time.sleep(0.1)
            if self._board.high(lamp):
                return True
        return False

    def plug(self, name):
        self._pads[name] = uinput.pad()

    def unplug(self, name):
        self._pads.pop(name).close()

    def pad(self, name, button, *levels):
        time.sleep(SETTLE_US / 1e6)  # it may only just have been plugged in
        for level in levels:
            self._pads[name].set(uinput.BTN_JOYSTICK + button - 1, level)


def serve():
    hands, ask = Hands(), OUT / "ask"
    while True:
        while not ask.exists():
            time.sleep(0.1)
        name, *arguments = json.loads(ask.read_text())
        ask.unlink()
        try:
            answer = {"result": getattr(hands, name)(*arguments)}
        except (AssertionError, OSError):
            answer = {"error": traceback.format_exc()}
        (OUT / "draft").write_text(json.dumps(answer))
        (OUT / "draft").replace(OUT / "answer")


if __name__ == "__main__":
    serve()
