"""The emulated box's SD card: a bare Debian system, on which the real installer has been run."""

import os
import shlex
import shutil
from pathlib import Path

from referee.voice.folder import MODEL, VoiceFolder
from tests.packaging.debian_root import (
    INSTALLER,
    PROJECT,
    cached,
    output_of,
    with_packages,
)

DATA, PYTHON = "/var/lib/referee", "/opt/referee/current/bin/python"
VOICE = f"{DATA}/voice"

# All that the card has besides what Debian and the installer put there.
FOR_THE_EMULATOR = {
    "/etc/systemd/system/hands.service": """\
[Service]
WorkingDirectory=/root
ExecStart=python3 -m tests.kernel.service.guest
StandardError=tty
TTYPath=/dev/ttyS0
[Install]
WantedBy=multi-user.target
""",
    "/etc/systemd/system/referee.service.d/emulator.conf": """\
[Service]
# The unit gets a fresh /proc, without the rig's Pi revision.
BindReadOnlyPaths=/root/cpuinfo:/proc/cpuinfo
""",
    "/root/cpuinfo": "Revision\t: c03114\n",
}
HANDS = "tests/kernel/board.py", "tests/kernel/uinput.py", "tests/kernel/service/guest.py"


def install(folder, suite, options, config):
    """The root in this folder, as an owner leaves it before the first reboot."""
    root = with_packages(suite, options, folder)
    _run_the_installer(root, f"{INSTALLER} {options}")
    root.write("/etc/referee/referee.toml", config)
    for path, text in FOR_THE_EMULATOR.items():
        root.write(path, text)
    for path in HANDS:
        root.write(f"/root/{path}", (PROJECT / path).read_text())
    root.must("systemctl --quiet enable hands")
    return root


def _run_the_installer(root, command):
    """Rendering the phrases is slow, so a voice is carried over, as it is in an upgrade."""

    def first_time(kept):
        root.must(command)
        assert list((root / VOICE).glob("*.onnx")), "the installer could not fetch the voice"
        shutil.copytree(root / VOICE, kept)

    if "--no-voice" not in command:
        kept = cached("voice", (MODEL, os.environ.get("COMMIT")), first_time)
        if (root / VOICE).exists():
            return
        shutil.copytree(kept, root / VOICE)
    root.must(command)


def render(root, *texts):
    """Have the installed voice say these now, because in the emulator that takes minutes."""
    script = f"""
from contextlib import closing
from pathlib import Path
from referee.voice.engine import Engine
from referee.voice.folder import VoiceFolder
with closing(Engine(VoiceFolder.standard(Path("{DATA}")))) as engine:
    assert all(map(engine.render, {texts!r}))
"""
    root.must(f"cd /; {PYTHON} -c {shlex.quote(script)}", user="referee")


def voice_in(data):
    return VoiceFolder.standard(Path(data))


def write_card(root, image):
    output_of(
        "mke2fs", "-q", "-t", "ext4", "-E", "lazy_itable_init=0", "-d", root.folder, image, "4G"
    )
