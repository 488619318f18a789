"""The real installer in a throwaway root. The tests are one story, and run in order."""

import shutil

import pytest

from tests.packaging.debian_root import CHECKOUT, CMDLINE_TXT, CONFIG_TXT, INSTALLER, Root, bare

INSTALL = f"{INSTALLER} --no-voice --no-camera"  # which is much quicker
CONFIG = "/etc/referee/referee.toml"
WITH_READER = 'players = ["Ann"]\n[reader]\nkind = "pn532"\n'
USUAL_DRY_RUN = INSTALL.replace("--no-camera", "--dry-run")
LISTING = "find /boot /etc /home /opt /usr /var -printf '%p %m %u %s %T@\\n' | sort | sha256sum"

# Stands in for a booted systemd, which a chroot cannot have: a running service that fails once.
FAILING_RESTART = """#!/bin/sh
echo "$* $(readlink /opt/referee/current)" >> /tmp/calls
[ "$1" != restart ] || [ "$(grep -c restart /tmp/calls)" != 1 ]
"""


@pytest.fixture(scope="module", params=["bookworm", "trixie"])
def root(request, tmp_path_factory):
    scratch = tmp_path_factory.mktemp(request.param)
    yield Root.copy_of(bare(request.param), scratch / "root")
    shutil.rmtree(scratch)


def boot_files(root):
    return {path.name: path.read_text() for path in (root / "/boot/firmware").iterdir()}


def version(root):
    return (root / "/opt/referee/current").readlink().name


def versions(root):
    return {path.name for path in (root / "/opt/referee").iterdir()} - {"current"}


def sql(statement):
    return f"""python3 -c 'import sqlite3
scores = sqlite3.connect("/var/lib/referee/trial.db", isolation_level=None)
scores.execute("pragma journal_mode=wal")
scores.execute("create table if not exists games(winner)")
print(scores.execute("{statement}").fetchall(), flush=True)
import os; os._exit(0)'"""  # as in a power cut, which leaves the WAL files behind


def test_a_dry_run_changes_nothing_and_a_real_one_needs_root(root):
    before = root.must(LISTING)
    assert "would run: systemctl --quiet enable referee" in root.must(f"{INSTALL} --dry-run")
    assert "camera]" in root.must(USUAL_DRY_RUN)
    assert "needs root" in root.run(INSTALL, user="ann").stdout
    assert root.must(LISTING) == before


def test_a_first_install_leaves_a_valid_enabled_service(root):
    root.must(f"umask 077; {INSTALL}")
    assert "camera]" not in root.must(USUAL_DRY_RUN)  # an upgrade keeps the choice
    assert root.must("systemctl is-enabled referee") == "enabled\n"
    assert root.must("systemd-analyze verify referee.service") == ""
    root.must("systemd-analyze security --offline=yes --threshold=25 referee.service")
    root.must("getent group audio dialout gpio input render video")
    assert "gpio-shutdown,gpio_pin=3," in boot_files(root)["config.txt"]
    assert sorted(boot_files(root).values())[:2] == [CMDLINE_TXT, CONFIG_TXT]


def test_the_owner_can_run_it_and_a_demo_is_not_stored(root):
    assert root.must("SDL_VIDEODRIVER=dummy referee demo --seed 1 --speed 1000", user="ann")
    assert not list((root / "/var/lib/referee").iterdir())


def test_the_libraries_that_sdl_loads_are_there(root):
    for name in "drm.so.2", "gbm.so.1", "EGL.so.1", "GLESv2.so.2", "udev.so.1", "asound.so.2":
        root.must(f"python3 -c 'import ctypes; ctypes.CDLL(\"lib{name}\")'")


def test_the_owner_and_the_service_share_a_database_in_wal_mode(root):
    root.must(sql("insert into games values (1)"), user="ann")
    root.must("systemd-tmpfiles --create referee.conf")  # as the unit does before each start
    root.must(sql("insert into games values (2)"), user="referee")
    assert root.must(sql("select * from games"), user="ann") == "[(1,), (2,)]\n"
    assert root.run("ls /var/lib/referee", user="nobody").returncode != 0


def test_a_second_run_keeps_scores_and_configuration_and_adds_a_reader_and_camera(root):
    root.write(CONFIG, WITH_READER)
    first = version(root)
    root.must(f"{INSTALL} --camera")
    assert versions(root) == {version(root)} != {first}
    assert (root / CONFIG).read_text() == WITH_READER
    assert root.must(sql("select * from games"), user="referee") == "[(1,), (2,)]\n"
    assert boot_files(root)["config.txt"].count("gpio-shutdown") == 1
    assert "enable_uart=1" in boot_files(root)["config.txt"]
    assert "serial0" not in boot_files(root)["cmdline.txt"]
    imports = "import cv2, numpy, onnxruntime; print(numpy.__file__)"
    assert "/usr/lib/python3/" in root.must(f"/opt/referee/current/bin/python -c '{imports}'")
    assert "camera]" in root.must(USUAL_DRY_RUN)
    root.must("touch /opt/referee/current/without-camera")  # the remaining runs are quicker without


def test_by_default_it_has_a_voice_that_the_owner_and_the_service_can_both_use(root):
    root.must(INSTALLER)
    for user in "ann", "referee":
        assert "Piper speaks, as" in root.run("cd /; referee check", user=user).stdout


def test_a_broken_upgrade_leaves_the_old_version(root):
    before = version(root), boot_files(root)
    root.write(f"{CHECKOUT}/referee/app/box.py", "raise SystemExit('broken on purpose')")
    done = root.run(INSTALL)
    root.must(f"cp /opt/referee/current/lib/*/*/referee/app/box.py '{CHECKOUT}/referee/app'")
    assert done.returncode != 0
    assert "broken on purpose" in done.stdout
    assert (*versions(root), boot_files(root)) == before
    assert root.must("referee --version", user="ann").startswith("referee ")


def test_an_upgrade_that_will_not_start_is_taken_back_with_its_unit(root):
    old, boot = version(root), boot_files(root)
    unit = (root / "/etc/systemd/system/referee.service").read_text()
    root.write(f"{CHECKOUT}/systemd/referee.service", f"{unit}# newer\n")
    root.write("/usr/local/bin/systemctl", FAILING_RESTART).chmod(0o755)
    done = root.run(f"mkdir -p /run/systemd/system; {INSTALL}")
    root.must("rm -r /run/systemd/system /usr/local/bin/systemctl")
    assert done.returncode != 0
    restarts = root.must("grep restart /tmp/calls").splitlines()
    assert [call.endswith(f" {old}") for call in restarts] == [False, True]
    assert versions(root) == {version(root)} == {old}
    assert (root / "/etc/systemd/system/referee.service").read_text() == unit
    assert boot_files(root) == boot


def test_the_uninstaller_keeps_only_the_data_and_restores_the_boot_files(root):
    before = root.must(LISTING)
    assert "+console=serial0" in root.must(f"'{CHECKOUT}/systemd/uninstall.sh' --dry-run")
    assert root.must(LISTING) == before
    root.must("/opt/referee/current/systemd/uninstall.sh")
    root.must(f"'{CHECKOUT}/systemd/uninstall.sh'")
    left = root.must("find /etc /opt /usr /var -name '*referee*' -prune").split()
    assert sorted(left) == ["/etc/referee", "/var/lib/referee"]
    assert root.must(sql("select * from games"), user="ann") == "[(1,), (2,)]\n"
    assert boot_files(root)["config.txt"] == CONFIG_TXT
    assert boot_files(root)["cmdline.txt"] == CMDLINE_TXT
