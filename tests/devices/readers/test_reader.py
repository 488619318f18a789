"""The reader's thread on real pyserial, against stand-ins on pseudo-terminals, in virtual time."""

import contextlib
import errno
import os

import pytest
import serial

from referee.devices.readers.em4100 import Em4100
from referee.devices.readers.kinds import KINDS
from referee.devices.readers.reader import Reader
from referee.errors import RefereeError
from referee.messages.inputs import TagRead
from referee.messages.problems import READER_OUT, Device
from tests.devices.readers.stand_ins import stand_in
from tests.devices.readers.virtual_time import virtual_time
from tests.waiting import until
from tests.words import in_words


class Watcher:
    """Collects as the box does, and checks that no read breaks an earlier promise."""

    def __init__(self, reader, clock):
        self.reader, self.clock = reader, clock
        self.reads, self.problems = [], []
        self.through_us = None

    def until(self, done):
        give_up_us = self.clock.us + 10_000_000
        while not done():
            assert self.clock.us < give_up_us, (self.reads, self.problems)
            self.clock.tick()
            self.collect()

    def collect(self):
        inputs, through_us = self.reader.collect(self.clock.us)
        for item in inputs:
            if isinstance(item, TagRead):
                assert self.through_us is None or item.us > self.through_us
                self.reads.append(item)
            else:
                assert item.kind == READER_OUT or item.kind.owner is Device.PROGRAM
                self.problems.append(in_words(item.problem))
        self.through_us = through_us

    def status(self):
        self.until(lambda: self.problems)
        problem = self.problems.pop(0)
        assert (self.through_us is None) == (problem is not None)
        return problem

    def read(self, tag):
        self.until(lambda: any(read.tag == tag for read in self.reads))
        return next(read for read in self.reads if read.tag == tag)


@pytest.fixture
def watching():
    @contextlib.contextmanager
    def watch(kind, port, **options):
        with contextlib.closing(Reader(kind, str(port), **options)) as reader:
            yield Watcher(reader, clock)

    with virtual_time() as clock:
        yield watch


@pytest.mark.parametrize("kind", KINDS)
def test_missing_then_read_with_repeats_then_unplugged_then_read_again(watching, kind, tmp_path):
    with stand_in(kind, tmp_path, plugged_in=False) as device, watching(kind, device.port) as box:
        assert box.status().startswith(f"No card reader at {device.port}: plug it in")
        device.plug_in()
        assert box.status() is None
        seven, eight = device.tag_for("7H"), device.tag_for("8S")
        device.show(seven, wait=False)
        box.until(lambda: len(box.reads) > device.repeats)
        assert [read.tag for read in box.reads] == [seven] * (1 + device.repeats)
        device.unplug()
        assert "is unplugged" in box.status()
        device.plug_in()
        assert box.status() is None
        device.show(eight, wait=False)
        box.read(eight)
        assert not box.problems


@pytest.mark.parametrize(
    ("kind", "options"), [*((kind, {}) for kind in KINDS), ("line", {"ending": b""})]
)
def test_a_slap_just_after_a_card_waits_for_it(watching, kind, options, tmp_path):
    with (
        stand_in(kind, tmp_path, **options) as device,
        watching(kind, device.port, delay_ms=600) as box,
    ):
        assert box.status() is None
        tag = device.tag_for("7H")
        device.show(tag, wait=False)
        slap_us = box.clock.us
        box.until(lambda: box.reads or box.through_us >= slap_us)
        assert box.reads[0].tag == tag
        assert slap_us - 700_000 < box.reads[0].us < slap_us


def test_an_idle_reader_holds_rulings_for_its_delay_and_no_longer(watching, tmp_path):
    with stand_in("rdm6300", tmp_path) as device, watching("rdm6300", device.port) as box:
        assert box.status() is None
        now_us = box.clock.us
        assert box.reader.collect(now_us).through_us == now_us - 48_001


def test_the_wrong_kind_is_named_until_a_good_frame_comes(watching, tmp_path):
    with stand_in("id12", tmp_path) as device, watching("rdm6300", device.port) as box:
        assert box.status() is None
        box.until(lambda: device.show("0C000621A5", wait=False) and box.problems)
        assert "its kind is rdm6300 and its baud is 9600" in box.status()
        device.send(b"\x026F007B39725F\x03")
        assert box.status() is None
        assert [read.tag for read in box.reads] == ["6F007B3972"]


@pytest.mark.parametrize(
    ("kind", "sent", "tags"),
    [
        ("line", b"\x027H\x03", ["7H"]),
        ("line", b"\x027H\r\n\x03\x02]Q14006381\x03", ["7H", "]Q14006381"]),
        ("line", b"]Q17H\r\\0000267S\r]Q2\\00002610D\r", ["7H", "7S", "10D"]),
        ("rdm6300", b"\x026F007B3972\x5f\x03\x020000000102\x03\x03", ["6F007B3972", "0000000102"]),
        ("rdm6300", bytes.fromhex("02 0A 02 2E 00 B6 D7 B5 F2 03"), ["2E00B6D7B5"]),
        ("rdm6300", bytes.fromhex("02 0A 02 02 0A 02 02 03 0A 02 03 02 03"), ["02030A0203"]),
        ("rdm6300", b"\x02000000000000\x03\x020000000000\x00\x03", []),
        ("rdm6300", b"\x02FFFFFFFFFFFF\x03\x02ffffffffff\xff\x03", []),
        ("rdm6300", bytes.fromhex("02 0A 02 FF FF FF FF FF F7 03"), []),
        ("rdm6300", b"\x02FFFFFFFF0000\x03", ["FFFFFFFF00"]),
        ("id12", b"\x02000000000000\r\n\x03\x02FFFFFFFFFFFF\r\n\x03", []),
    ],
)
def test_what_real_readers_send(watching, kind, sent, tags, tmp_path):
    with stand_in(kind, tmp_path) as device, watching(kind, device.port) as box:
        assert box.status() is None
        device.send(sent + device.frame("0123456789"))
        box.read("0123456789")
        assert ([read.tag for read in box.reads[:-1]], box.problems) == (tags, [])


def test_a_pn532_that_falls_silent_is_reported_and_picked_up_again(watching, tmp_path):
    with stand_in("pn532", tmp_path) as device, watching("pn532", device.port) as box:
        assert box.status() is None
        device.mute = True
        assert "does not answer" in box.status()
        device.mute = False
        assert box.status() is None
        device.show("04416D41", wait=False)
        box.read("04416D41")


def test_a_bug_in_the_thread_is_named_and_holds_no_ruling_back(
    watching, tmp_path, monkeypatch, caplog
):
    with stand_in("id12", tmp_path) as device, watching("id12", device.port) as box:
        assert box.status() is None
        with monkeypatch.context() as patch:
            patch.setattr(Em4100, "step", lambda *_: 1 / 0)
            device.send(device.frame("0123456789"))
            until(lambda: box.collect() or box.problems)  # a failing thread never comes to rest
            assert box.status().startswith("The card reader failed (ZeroDivisionError)")
        box.until(lambda: box.through_us is not None)
        device.show("0C000621A5", wait=False)
        box.read("0C000621A5")
    assert "in _listen" in caplog.text


def test_a_port_held_by_another_program_is_taken_when_that_lets_go(watching, tmp_path):
    with (
        stand_in("line", tmp_path) as device,
        serial.Serial(device.port, exclusive=True) as other,
        watching("line", device.port) as box,
    ):
        assert "Another program" in box.status()
        other.close()
        assert box.status() is None


def test_a_port_that_is_not_permitted_names_the_group(watching, tmp_path, monkeypatch):
    port, real_open = tmp_path / "port", os.open

    def refuse(path, *args, **options):  # file modes would not stop root
        if path == str(port):
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, *args, **options)

    monkeypatch.setattr(os, "open", refuse)
    with watching("line", port) as box:
        assert "dialout" in box.status()


@pytest.mark.parametrize("name", ["{notes}.txt", "."])
def test_what_is_not_a_serial_port_is_named(watching, name, tmp_path):
    (tmp_path / "{notes}.txt").touch()
    with watching("line", tmp_path / name) as box:
        assert box.status().startswith(f"{tmp_path / name} is not a serial port")


@pytest.mark.parametrize(
    ("kind", "options", "words"),
    [
        ("rc522", {}, "use rdm6300, "),
        ("line", {"baud": 0}, "9600"),
        ("id12", {"delay_ms": -1}, "-1"),
    ],
)
def test_bad_settings_are_refused(kind, options, words, tmp_path):
    with pytest.raises(RefereeError, match=words):
        Reader(kind, str(tmp_path / "port"), **options)
