"""Against stand-ins for a Pi's /proc, /sys, /dev and /boot. The kernel tests have real pins."""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from referee.check.checks import findings
from referee.check.machine import Machine
from referee.config import parse_config
from referee.messages.check import Verdict
from tests.devices.readers.stand_ins import stand_in
from tests.devices.video_nodes import VideoNodes
from tests.waiting import PATIENCE_S

BOOT = "boot/firmware/config.txt"
STOCK = "#dtparam=spi=on\ndtoverlay=vc4-kms-v3d\n[cm4]\notg_mode=1\n[all]\n"
INSTALLED = STOCK + "dtoverlay=gpio-shutdown,gpio_pin=3,debounce=2000\n"
THROTTLED = "sys/devices/platform/soc/soc:firmware/get_throttled"
PYTHON = "usr/bin/python3"  # which draws the test picture
HEALTHY = {
    "proc/device-tree/model": "Raspberry Pi 4 Model B Rev 1.4\0",
    "proc/cmdline": "console=ttyS0,115200 console=tty1 rootwait\n",
    "proc/mounts": "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n",
    "proc/asound/cards": " 0 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0\n",
    "sys/class/drm/card1-HDMI-A-1/status": "connected\n",
    "sys/class/drm/card1-HDMI-A-2/status": "disconnected\n",
    "sys/class/drm/card1-Writeback-1/status": "unknown\n",
    THROTTLED: "0\n",
    BOOT: INSTALLED,
    PYTHON: "#!/bin/sh\necho on the screen",
    **dict.fromkeys(("dev/dri/card1", "dev/snd/pcmC0D0p", "dev/input/event0"), ""),
    **{
        f"usr/lib/aarch64-linux-gnu/lib{name}": ""
        for name in ("drm.so.2", "gbm.so.1", "EGL.so.1", "GLESv2.so.2")
    },
}
HEADER_READER = '[reader]\nkind = "rdm6300"\n'
RUNNING = {"proc/412/cmdline": "/opt/referee/a/bin/python\0/opt/referee/current/bin/referee\0"}


@pytest.fixture
def check(tmp_path):
    """The findings for a healthy Pi 4 with these files changed, or (None) taken away."""

    def run(changes=(), config="", data="data"):
        for name, content in (HEALTHY | dict(changes)).items():
            if content is not None:
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_text(content)
                (tmp_path / name).chmod(0o755)
        machine = Machine(tmp_path, {}, str(tmp_path / PYTHON))
        found = findings(machine, parse_config(config), tmp_path / data)
        return [(topic, finding) for topic, finding in found if topic != "pins"]

    return run


def faults(found):
    assert all(finding.remedy for _, finding in found if finding.verdict is Verdict.FAULT)
    return [f"{t}: {f.text}; {f.remedy}" for t, f in found if f.verdict is Verdict.FAULT]


def test_a_healthy_pi_has_no_fault_and_is_not_changed(check, tmp_path):
    others = [(topic, found.verdict) for topic, found in check() if found.verdict is not Verdict.OK]
    assert others == [("voice", Verdict.NOTE)]  # it has not been fetched
    assert not (tmp_path / "data").exists()


PI_4_CARDS = {
    "proc/asound/cards": " 0 [Headphones ]: bcm2835\n 1 [vc4hdmi0 ]: vc4\n 2 [vc4hdmi1 ]: vc4\n",
    "dev/snd/pcmC1D0p": "",
    "dev/snd/pcmC2D0p": "",
}


@pytest.mark.parametrize(
    ("socket", "device", "verdict", "words"),
    [
        ("connected", "false", Verdict.OK, "the screen on HDMI-A-1, card vc4hdmi0"),
        ("disconnected", "false", Verdict.NOTE, "so it goes to card Headphones"),
        ("connected", '"headphones"', Verdict.OK, "card Headphones, as configured"),
        ("connected", '"plughw:0"', Verdict.OK, "ALSA's device plughw:0"),
        ("connected", '"USB"', Verdict.FAULT, "no card is called USB"),
    ],
)
def test_it_names_the_card_that_the_sound_goes_to(check, socket, device, verdict, words):
    files = PI_4_CARDS | {"sys/class/drm/card1-HDMI-A-1/status": socket}
    found = dict(check(files, f"[sound]\ndevice = {device}"))["sound"]
    assert found.verdict is verdict
    assert words in found.text
    assert "Headphones, vc4hdmi0, vc4hdmi1" in found.text + found.remedy


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({BOOT: INSTALLED + "dtparam=spi=on\n"}, "SPI has GPIO 7 (slap button 4), 8"),
        ({BOOT: "\ufeff" + INSTALLED + "dtparam=audio=on,i2c_arm\r\n"}, "3 (the power button)"),
        ({BOOT: INSTALLED + "[pi4]\ndtoverlay=w1-gpio\n"}, "take `dtoverlay=w1-gpio` out of"),
        ({BOOT: INSTALLED + "dtoverlay=w1-gpio,gpiopin=22\n"}, "1-Wire has GPIO 22 (lamp 1)"),
        ({BOOT: INSTALLED + "include x.txt\n", "boot/firmware/x.txt": "dtparam=i2s=on"}, "I2S"),
        ({BOOT: STOCK}, "nothing watches the power button on GPIO 3"),
        ({BOOT: None, "boot/config.txt": INSTALLED + "dtparam=spi"}, "out of /boot/config.txt"),
        ({"sys/class/drm/card1-HDMI-A-1/status": "disconnected\n"}, "switch the TV on"),
        ({name: None for name in HEALTHY if "/drm/" in name}, "dtoverlay=vc4-kms-v3d"),
        ({"usr/lib/aarch64-linux-gnu/libgbm.so.1": None}, "sudo apt install libgbm1 "),
        (
            {PYTHON: "#!/bin/sh\nprintf 'warning\\nno EGL\\n' >&2; exit 1"},
            ": no EGL; run",
        ),
        ({PYTHON: "#!/bin/sh\nkill -KILL $$"}, "test picture failed: the driver crashed"),
        (
            {f"etc/systemd/system/{unit}.service": "" for unit in ("referee", "display-manager")},
            "boot to the console",
        ),
        ({"dev/snd/pcmC0D0p": None}, "there is no sound card"),
        ({"data": ""}, "is not a folder"),
        ({"proc/mounts": "/dev/mmcblk0p2 / ext4 ro,noatime 0 0\n"}, "read-only disk"),
        (
            {"proc/cmdline": "overlayroot=tmpfs", "proc/mounts": "overlayroot / overlay rw 0 0"},
            "every score is lost",
        ),
        ({THROTTLED: "50005\n"}, "undervoltage now"),
        ({"usr/bin/vcgencmd": "#!/bin/sh\necho throttled=0x50000"}, "has been undervoltage"),
        (
            {"sys/class/hwmon/h/name": "rpi_volt\n", "sys/class/hwmon/h/in0_lcrit_alarm": "1\n"},
            "undervoltage now",
        ),
    ],
)
def test_each_fault_is_found_alone(check, changes, words):
    [line] = faults(check(changes))
    assert words in line


@pytest.mark.parametrize(
    "lines",
    [
        "dtparam=spi=off",
        "dtparam=spi=on\ndtparam=spi=off",
        "[pi5]\ndtparam=spi=on\n[all]",
        "dtoverlay=w1-gpio,gpiopin=2",
        "enable_uart=1",
        "include config.txt",
    ],
)
def test_what_takes_no_pin_of_ours_is_no_fault(check, lines):
    assert faults(check({BOOT: INSTALLED + lines})) == []


def test_a_reader_on_the_header_needs_the_port_and_not_its_console(check):
    found = faults(check({**RUNNING, "dev/serial0": ""}, HEADER_READER))
    assert [line.partition(";")[0] for line in found] == [
        "boot: the serial console has GPIO 14 and 15",
        "boot: the header's serial port is off",
    ]
    mended = {**RUNNING, "proc/cmdline": "console=tty1", BOOT: INSTALLED + "enable_uart=1"}
    assert faults(check(mended, HEADER_READER)) == []
    [line] = faults(check({**mended, "proc/device-tree/model": "Raspberry Pi 500"}, HEADER_READER))
    assert 'set port = "/dev/ttyAMA0"' in line


@pytest.mark.parametrize(
    ("name", "remedy"),
    [("card1", "-aG video"), ("event0", "-aG input"), ("pcmC0D0p", "-aG audio"), ("db", "group")],
)
def test_a_missing_permission_names_its_group(check, monkeypatch, name, remedy):
    monkeypatch.setattr(os, "access", lambda path, _: path.name != name)  # root may do anything
    [line] = faults(check({"data/db": ""}))
    assert f"{name}: no permission" in line
    assert remedy in line


def test_a_full_disk(check, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3_000_000))
    [line] = faults(check())
    assert "only 3 MB free" in line


def test_scores_on_a_disk_of_their_own_survive_the_overlay(check, tmp_path):
    mounts = f"overlayroot / overlay rw 0 0\n/dev/sda1 {tmp_path} ext4 rw 0 0\n"
    assert faults(check({"proc/cmdline": "overlayroot=tmpfs", "proc/mounts": mounts})) == []


def test_a_reader_is_opened_and_must_answer(check, tmp_path, monkeypatch):
    monkeypatch.setattr("referee.check.card_sources._LISTEN_US", 1000)  # as if the machine stalled
    with stand_in("rdm6300", tmp_path) as device:
        [line] = faults(check(config=f'[reader]\nkind = "pn532"\nport = "{device.port}"'))
    assert "does not answer; check its wires" in line
    [line] = faults(check(config=f'[reader]\nkind = "line"\nport = "{tmp_path}/gone"'))
    assert "plug it in" in line


@pytest.mark.parametrize("kind", ["pn532", "rdm6300"])
def test_a_live_reader_passes(check, tmp_path, monkeypatch, kind):
    monkeypatch.setattr("referee.check.card_sources._LISTEN_US", 1000)
    monkeypatch.setattr("referee.devices.readers.pn532.SILENT_AFTER_US", PATIENCE_S * 1_000_000)
    with stand_in(kind, tmp_path) as device:
        found = dict(check(config=f'[reader]\nkind = "{kind}"\nport = "{device.port}"'))
    assert found["reader"].verdict is Verdict.OK


def test_a_camera_that_is_plugged_in_but_off_is_noted(check, tmp_path):
    VideoNodes(tmp_path).plug("Webcam")
    found = dict(check())["camera"]
    assert (found.verdict, "Set-up" in found.text) == (Verdict.NOTE, True)


def test_a_camera_that_is_not_there(check, tmp_path):
    [line] = faults(check(config=f'[camera]\nsource = "{tmp_path}/gone.mp4"'))
    assert line.startswith("camera: ")
    [line] = faults(check(RUNNING, "[camera]\nsource = 3"))
    assert "nothing at /dev/video3" in line


@pytest.mark.parametrize(
    ("command", "running"),
    [
        ("python3 /usr/bin/referee play ratscrew", True),
        ("python3 -m referee", True),
        ("python3 /usr/bin/referee check", False),
        ("journalctl -u referee", False),
    ],
)
def test_the_running_box_is_recognised(tmp_path, command, running):
    (tmp_path / "proc/7").mkdir(parents=True)
    (tmp_path / "proc/7/cmdline").write_text(command.replace(" ", "\0"))
    assert Machine(tmp_path, {}).box_is_running == running


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    monkeypatch.setattr(
        "referee.cli.check.Machine", lambda *_: Machine(tmp_path, {"DISPLAY": ":0"})
    )
    monkeypatch.setattr("referee.devices.gpio_header.find_chip", lambda: None)
    return tmp_path / "referee.toml"


def test_a_laptop_passes_and_a_fault_is_status_1_with_its_remedy(referee, laptop):
    status, out, err = referee("check")
    assert (status, out.splitlines()[-1], err) == (0, "No faults.", "")
    laptop.write_text('[buttons]\nbackend = "gpiod"')
    status, out, _ = referee("check", "--config", laptop)
    assert (status, out.splitlines()[-1]) == (1, "1 fault.")
    assert "FAULT  pins     there is no Raspberry Pi GPIO chip\n                remedy: " in out


@pytest.mark.parametrize(
    ("config", "words"),
    [("[lamps]\npins = [4]", "used twice"), ('[keyboard]\nflip = "spase"', "is not a key")],
)
def test_a_bad_configuration_is_status_2(refusal, laptop, config, words):
    laptop.write_text(config)
    assert words in refusal("check", "--config", laptop)


@pytest.mark.parametrize(
    ("at", "spoilt", "cause"),
    [
        (0, b"", None),
        (0, b"not a database", "cannot be read"),
        (63, b"\x09", "format 9 is from a newer referee"),
        (3 * 4096, bytes(4096), "cannot be read"),
    ],
    ids=["sound", "garbage", "newer", "a lost page"],
)
def test_the_database_is_read_and_left_alone(check, tmp_path, at, spoilt, cause):
    content = bytearray((Path(__file__).parents[1] / "fixtures/format-1/referee.db").read_bytes())
    content[at : at + len(spoilt)] = spoilt
    (tmp_path / "data").mkdir()
    (tmp_path / "data/referee.db").write_bytes(content)
    assert [cause in fault for fault in faults(check())] == [True] * bool(cause)
    assert [file.read_bytes() for file in (tmp_path / "data").iterdir()] == [content]
