"""Finding a reader's kind and speed, on a pseudo-terminal."""

import signal
import subprocess
import sys
from contextlib import closing
from itertools import count

import pytest

from referee.devices.readers.kinds import KINDS
from referee.devices.readers.survey import Survey, kind_of
from referee.errors import RefereeError
from tests.devices.readers.stand_ins import id12_frame, rdm6300_frame, stand_in
from tests.waiting import PATIENCE_S


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_told_by_its_bytes(kind, tmp_path, monkeypatch):
    if kind == "pn532":  # its stand-in may be slow to answer on a busy machine
        monkeypatch.setattr("referee.devices.readers.survey._ANSWER_WITHIN_S", PATIENCE_S)
    with stand_in(kind, tmp_path) as device, closing(Survey(device.port, 9600)) as survey:
        device.show(device.tag_for("7H"), repeats=0, wait=False)
        burst = next(survey.bursts())
    assert (burst.kind, burst.baud) == (kind, KINDS[kind].baud)


@pytest.mark.parametrize("number", ["00" * 5, "FF" * 5])
def test_a_frame_with_no_tag_still_tells_the_kind(number):
    assert [kind_of(rdm6300_frame(number)), kind_of(id12_frame(number))] == ["rdm6300", "id12"]


def test_a_busy_machine_is_not_taken_for_an_unplugging(tmp_path, monkeypatch):
    monkeypatch.setattr("serial.serialutil.Timeout.TIME", count().__next__)  # a second each look
    with stand_in("line", tmp_path) as device, closing(Survey(device.port, 9600)) as survey:
        device.send(b"7H\r")
        assert next(survey.bursts()).kind == "line"


def test_the_speed_changes_until_the_bytes_make_sense_and_an_unplugging_is_named(tmp_path):
    with stand_in("line", tmp_path) as device, closing(Survey(device.port, 9600)) as survey:
        bursts, heard = survey.bursts(), []
        for _ in range(7):
            device.send(b"7H\r" if device.listened_to_at(19200) else b"\xf8\x80x~\xfe")
            heard.append(next(bursts)[2:])
        assert heard == [*[(9600, None)] * 2, *[(115200, None)] * 2, *[(19200, "line")] * 3]
        device.unplug()
        with pytest.raises(RefereeError, match="is unplugged"):
            next(bursts)


def test_scan_with_no_kind_shows_the_bytes_and_what_to_configure(tmp_path):
    with stand_in("line", tmp_path) as device:
        command = [sys.executable, "-m", "referee", "scan", "--reader", "--port", device.port]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as scan:
            assert scan.stdout.readline().startswith("Ready")
            device.send(b"\x027H\x03")
            line = scan.stdout.readline()
            scan.send_signal(signal.SIGINT)
    assert line.endswith('  02 37 48 03  |.7H.|  looks like kind = "line", baud = 9600\n')
    assert scan.returncode == 0
