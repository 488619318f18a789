"""The protocols that only listen, and what holds for all four. Time is virtual."""

import pickle
import random
import subprocess
import sys

import pytest

from referee.devices.readers.kinds import KINDS
from referee.devices.readers.line import LONGEST, PAUSE_US
from referee.devices.readers.wire import WireFault
from referee.messages.inputs import TagRead
from referee.rules.cards import DECK
from tests.devices.readers.stand_ins import ACK, NO_TAG, id12_frame, pn532_frame, rdm6300_frame

FRAMES = {"rdm6300": rdm6300_frame, "id12": id12_frame}
GOOD = {
    "rdm6300": (b"\x026F007B39725F\x03", "6F007B3972"),  # captured from a real one
    "id12": (b"\x020C000621A58E\r\n\x03", "0C000621A5"),  # from the datasheet
    "line": (b"7H\r", "7H"),
}


def pieces(data, rng):
    while data:
        size = rng.choice((1, 1, 2, 5, 14, 200))
        yield data[:size]
        data = data[size:]


def tags(kind, *chunks):
    wire = KINDS[kind].wire()
    reads = [read for chunk in chunks for read in wire.step(chunk, 0).reads]
    return [read.tag for read in (*reads, *wire.step(b"", PAUSE_US).reads)]


@pytest.mark.parametrize("kind", GOOD)
def test_a_published_frame_split_anywhere_and_run_together(kind):
    frame, tag = GOOD[kind]
    twice = frame * 2
    for cut in range(len(twice)):
        assert tags(kind, twice[:cut], twice[cut:]) == [tag, tag]


@pytest.mark.parametrize("kind", FRAMES)
def test_any_one_damaged_or_lost_byte_is_no_other_tag_and_spares_the_next(kind):
    frame, tag = GOOD[kind]
    for at in range(len(frame)):
        for byte in [b"", *(bytes([value]) for value in range(256))]:
            damaged = frame[:at] + byte + frame[at + 1 :]
            expected = [tag] if damaged.upper() == frame else []
            assert tags(kind, damaged, FRAMES[kind]("0123456789")) == [*expected, "0123456789"]


@pytest.mark.parametrize("kind", FRAMES)
def test_exactly_the_good_frames_are_found_among_noise_in_any_pieces(kind):
    rng = random.Random(1)
    for _ in range(300):
        sent = [rng.randbytes(5).hex().upper() for _ in range(5)]
        data = b""
        for frame in map(FRAMES[kind], sent):
            data += rng.randbytes(rng.randrange(30)) + frame[: rng.randrange(len(frame))] + frame
        assert tags(kind, *pieces(data, rng)) == sent


def test_card_names_are_found_behind_noise_in_any_pieces_with_any_ending():
    rng = random.Random(2)
    text = [byte for byte in range(256) if byte not in b"\r\n\t"]
    for _ in range(300):
        sent = [str(card) for card in rng.sample(DECK, 5)]
        data = b""
        for name in sent:
            noise = bytes(rng.choices(text, k=rng.randrange(200))) + b"\xfe"
            ending = rng.choice((b"\r", b"\n", b"\r\n", b"\t"))
            data += rng.choice((b"", noise)) + name.encode() + ending
        assert tags("line", *pieces(data, rng)) == sent


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"\r\n \r\n", []),
        (b" deck two, 7h \r\n", ["deck two, 7h"]),
        (b"\xef\xbb\xbf4006381333931\n", ["4006381333931"]),
        (b"4006\xff381333931\n", []),
        (b"7H\xff\r", []),
        (b"k\r", []),
        (b"\x80xx\r", []),
        (b"x" * LONGEST + b"\r", ["x" * LONGEST]),
        (b"x" * LONGEST + b"7H\r8S", ["8S"]),
    ],
)
def test_what_counts_as_a_line(data, expected):
    assert tags("line", data) == expected


def test_a_line_ended_by_a_pause_is_known_late_but_dated_by_its_last_byte():
    wire = KINDS["line"].wire()
    wire.step(b"10", 1_000)
    wire.step(b"S", 17_000)
    assert (wire.pending_us, wire.wake_us) == (17_000, 17_000 + PAUSE_US)
    assert not wire.step(b"", wire.wake_us - 1).reads
    assert wire.step(b"", wire.wake_us).reads == [TagRead(17_000, "10S")]
    assert (wire.pending_us, wire.wake_us) == (None, None)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("filler", [b"7", b"\x02", b"\x00\xff\xff\x01", b"7H\x80"])
def test_an_endless_line_grows_no_memory_and_is_reported(kind, filler):
    wire = KINDS[kind].wire()
    for now_us in range(0, 2_000_000, 20_000):
        assert not wire.step(filler * 40, now_us).reads
        assert len(pickle.dumps(wire)) < 1000
    assert wire.trouble


@pytest.mark.parametrize("kind", KINDS)
def test_any_bytes_at_any_times_never_break_a_promise_or_hold_rulings_long(kind):
    rng = random.Random(3)
    samples = [frame for frame, _ in GOOD.values()]
    samples += [ACK, NO_TAG, pn532_frame("04416D41"), b"10S", b""]
    samples += map(bytes.fromhex, ("00FF02FED5151600", "00FF02FED533F800", "00FF03FDD55300D800"))
    wire, now_us, promised_us, count = KINDS[kind].wire(), 0, 0, 0
    for _ in range(4000):
        sample = rng.choice([*samples, rng.randbytes(rng.randrange(40))])
        for piece in list(pieces(sample[: rng.choice((None, None, 5))], rng)) or [b""]:
            now_us += rng.choice((0, 100, 1000, 1000, 1000, 70_000))
            for read in wire.step(piece, now_us).reads:
                assert promised_us <= read.us <= now_us
                count += 1
            if not wire.trouble:
                promised_us = now_us if wire.pending_us is None else wire.pending_us
                assert now_us - promised_us < (1_000_000 if kind == "pn532" else PAUSE_US)
    assert count > 20


@pytest.mark.parametrize("kind", GOOD)
def test_a_burst_of_noise_is_borne_but_steady_garbage_is_trouble_until_a_good_frame(kind):
    wire = KINDS[kind].wire()
    wire.step(b"\xf8" * 500, 0)
    assert wire.trouble is None
    for minute in range(1, 60):
        wire.step(b"\xf8", minute * 60_000_000)
    assert wire.trouble is None
    wire.step(b"\xf8" * 14, 3600_000_000)
    wire.step(b"\xf8" * 14, 3601_000_000)
    assert wire.trouble is WireFault.GARBAGE
    assert wire.step(GOOD[kind][0], 3602_000_000).reads
    assert wire.trouble is None


def test_the_kinds_need_no_pyserial():
    code = "import sys; sys.modules['serial'] = None; import referee.devices.readers.kinds"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
