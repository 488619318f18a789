import runpy
import sys
from itertools import permutations

import pytest

from referee.config import Config, load_config
from tests.packaging.debian_root import CMDLINE_TXT, CONFIG_TXT, PROJECT

READER = '[reader]\nkind = "id12"\n'
main = runpy.run_path(str(PROJECT / "systemd" / "boot-files.py"))["main"]


class Boot:
    def __init__(self, folder, monkeypatch):
        self.folder, self._monkeypatch = folder, monkeypatch
        self.settings = folder / "referee.toml"
        self.config, self.cmdline = folder / "config.txt", folder / "cmdline.txt"
        self.config.write_text(CONFIG_TXT)
        self.cmdline.write_text(CMDLINE_TXT)

    def edit(self, settings, *options, encoding="utf-8"):
        """Returns both files. With no settings, it undoes."""
        self.settings.write_text(settings or "", encoding)
        goal = ["--undo"] if settings is None else ["--config", str(self.settings)]
        self._monkeypatch.setattr(sys, "argv", ["", str(self.folder), *goal, *options])
        main()
        return self.config.read_bytes(), self.cmdline.read_bytes()

    def backups(self):
        return sorted(path.read_text() for path in self.folder.glob("*.referee-*"))


@pytest.fixture
def boot(tmp_path, monkeypatch):
    return Boot(tmp_path, monkeypatch)


def test_the_power_button_applies_to_every_model_whatever_section_came_last(boot):
    config, cmdline = boot.edit("")
    assert b"[all]\ndtoverlay=gpio-shutdown,gpio_pin=3,debounce=2000\n" in config
    assert cmdline.decode() == CMDLINE_TXT
    assert Config().power.button == 3
    assert b"gpio_pin=2," in boot.edit("[power]\nbutton = 2")[0]


@pytest.mark.parametrize("off", ["false", "False", '"None"'])
def test_no_power_button_means_no_edit(boot, off):
    assert boot.edit(f"[power]\nbutton = {off}")[0].decode() == CONFIG_TXT
    assert load_config(boot.settings).power.button is None
    assert boot.backups() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("settings", "on_header"),
    [
        (READER, True),
        ('[Reader]\r\nKind = "ID12"\r\nport = "/dev/ttyAMA0"', True),
        (READER + 'port = "/dev/serial/by-id/usb-reader"', False),
        ('[reader]\nkind = "none"', False),
    ],
)
def test_only_a_reader_on_the_header_takes_the_serial_port(boot, settings, on_header, encoding):
    config, cmdline = boot.edit(settings, encoding=encoding)
    load_config(boot.settings)  # the box takes this spelling too
    assert (b"[pi4]\nenable_uart=1\n[pi5]\ndtoverlay=uart0-pi5\n[all]\n" in config) == on_header
    assert cmdline.decode() == (CMDLINE_TXT.split(" ", 1)[1] if on_header else CMDLINE_TXT)


def test_each_change_is_backed_up_and_a_rerun_makes_none(boot):
    assert boot.edit(READER) == boot.edit(READER)
    assert boot.backups() == [CMDLINE_TXT, CONFIG_TXT]
    boot.edit(None)
    assert len(set(boot.backups())) == 4


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_undoing_restores_every_byte_and_keeps_the_owners_later_lines(boot, newline):
    for history in permutations(["", READER, "[power]\nbutton = false"]):
        original = b"# caf\xe9\n".replace(b"\n", newline)
        boot.config.write_bytes(original)
        for settings in history:
            boot.edit(settings)
        boot.config.write_bytes(boot.config.read_bytes() + b"gpu_mem=64")
        assert boot.edit(None) == (original + b"gpu_mem=64", CMDLINE_TXT.encode())


def test_a_last_line_with_no_ending_stays_a_line_of_its_own(boot):
    boot.config.write_text("gpu_mem=64")
    assert boot.edit("")[0].startswith(b"gpu_mem=64\n#")


def test_a_dry_run_shows_the_edits_and_makes_none(boot, capsys):
    assert boot.edit(READER, "--dry-run") == (CONFIG_TXT.encode(), CMDLINE_TXT.encode())
    assert boot.backups() == []
    assert "+enable_uart=1" in capsys.readouterr().out


def test_a_fault_is_named_before_anything_is_written(boot):
    with pytest.raises(SystemExit, match="not a configuration"):
        boot.edit("[reader")
    boot.cmdline.unlink()
    with pytest.raises(SystemExit, match=r"cmdline\.txt: No such file"):
        boot.edit(READER)
    assert boot.config.read_text() == CONFIG_TXT
