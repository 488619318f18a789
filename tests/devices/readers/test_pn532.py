"""The PN532's dialogue with a stand-in chip, in virtual time."""

import random

import pytest

from referee.devices.readers.pn532 import POLL_EVERY_US, Pn532
from referee.devices.readers.wire import WireFault
from tests.devices.readers.stand_ins import (
    ACK,
    CONFIGURE,
    ERROR,
    LIMIT_RETRIES,
    NACK,
    POLL,
    RELEASE,
    WAKE,
    Chip,
    pn532_frame,
)
from tests.devices.readers.test_wires import pieces

TAG = "04416D412B0289"


class Bench:
    """A wire and a chip, with a `line` between them that may damage what the chip says."""

    def __init__(self):
        self.wire, self.chip = Pn532(), Chip()
        self.now_us = 0
        self.sent, self.reads = [], []
        self.line = lambda said: [said]
        self._arriving = []

    def run(self, ms):
        for _ in range(ms):
            self.now_us += 1000
            arrived, self._arriving = self._arriving, []
            for piece in arrived or [b""] * (self.now_us >= self.wire.wake_us):
                reads, send = self.wire.step(piece, self.now_us)
                self.reads += reads
                if send:
                    self.sent.append(send)
                    self._arriving += self.line(self.chip.hear(send))
        return self

    def next_reply_is(self, data):
        def line(_):
            self.line = lambda said: [said]
            return [data]

        self.line = line

    def tags(self):
        return [read.tag for read in self.reads]


def test_the_dialogue_is_the_published_one():
    assert pn532_frame(TAG) == bytes.fromhex("0000FF0FF1D54B010100440007 04416D412B0289 EA00")
    bench = Bench()
    bench.chip.tag = TAG
    bench.run(70)
    assert bench.sent == [WAKE + CONFIGURE, LIMIT_RETRIES, POLL, RELEASE, POLL]
    assert bench.tags() == [TAG]


@pytest.mark.parametrize("number", ["00" * 4, "FF" * 4, "00" * 7, "FF" * 10])
def test_a_number_whose_bits_are_all_alike_is_no_tag_and_no_fault(number):
    bench = Bench()
    bench.chip.tag = number
    assert (bench.run(1500).tags(), bench.wire.trouble) == ([], None)
    bench.chip.tag = TAG
    assert bench.run(70).tags()[0] == TAG


def test_a_tag_is_dated_within_one_poll_of_its_arrival_and_nothing_is_held_between_polls():
    for arrival_ms in range(100, 131):
        bench = Bench().run(arrival_ms)
        bench.chip.tag = TAG
        while not bench.run(1).reads:
            assert bench.now_us < 200_000
        assert 0 < bench.reads[0].us - arrival_ms * 1000 <= POLL_EVERY_US
        assert bench.run(3).wire.pending_us is None


def test_any_tag_is_read_through_any_padding_and_noise_in_any_pieces():
    rng = random.Random(4)
    lookalikes = ["00FF00FF", "00FFFF00", "0400FF02FED500", "00000001", "01000000"]
    for tag in lookalikes + [rng.randbytes(rng.choice((4, 7, 10))).hex() for _ in range(300)]:
        bench = Bench()
        bench.chip.tag = tag.upper()
        noise = rng.randbytes(rng.randrange(20)) + rng.choice((b"", bytes(9), b"\x00\xff\xf0\x10"))
        bench.line = lambda said, noise=noise: list(pieces(noise + said, rng))
        assert bench.run(40).tags() == [tag.upper()]


@pytest.mark.parametrize("tag", [TAG, "04006D41"])
def test_a_damaged_reply_is_no_other_tag_and_the_card_keeps_its_date(tag):
    frame = pn532_frame(tag)
    for at in range(len(frame)):
        for rest in (frame[at + 1 :], bytes([frame[at] ^ 0x10]) + frame[at + 1 :], b""):
            bench = Bench().run(40)
            bench.chip.tag = tag
            bench.next_reply_is(ACK + frame[:at] + rest)
            assert set(bench.run(250).tags()) == {tag}
            # When a reply is lost whole, this chip's resting tag skips the poll that replaces it.
            assert bench.reads[0].us == 60_000 or NACK not in bench.sent


def test_a_bad_checksum_is_asked_for_again_even_if_the_card_has_gone():
    bench = Bench().run(40)
    bench.chip.tag = TAG
    bench.next_reply_is(ACK + pn532_frame(TAG)[:-2] + b"\x55\x00")
    bench.run(20).chip.tag = None
    assert bench.run(10).tags() == [TAG]
    assert bench.sent[-3:] == [POLL, NACK, RELEASE]


@pytest.mark.parametrize(("reply", "within_ms"), [(NACK, 55), (ERROR, 55), (ACK, 175), (b"", 175)])
def test_a_poll_that_fails_is_sent_again_and_the_card_is_not_made_late(reply, within_ms):
    bench = Bench().run(40)
    bench.next_reply_is(reply)
    bench.run(25).chip.tag = TAG
    assert bench.run(within_ms - 25).reads[0].us == 60_000


def test_a_chip_that_lost_power_is_set_up_again_without_a_fuss():
    bench = Bench().run(100)
    bench.chip = Chip()
    bench.chip.tag = TAG
    assert not any(bench.run(1).wire.trouble for _ in range(600))
    assert TAG in bench.tags()


@pytest.mark.parametrize(
    ("reply", "trouble"),
    [(b"", WireFault.SILENT), (ERROR, WireFault.SILENT), (b"\xf8\x80" * 4, WireFault.GARBAGE)],
)
def test_a_chip_that_stops_answering_is_trouble_until_it_answers(reply, trouble):
    bench = Bench().run(100)
    bench.line = lambda _: [reply]
    assert bench.run(1200).wire.trouble is trouble
    assert len(bench.sent) < 50
    bench.line = lambda said: [said]
    bench.chip.tag = TAG
    assert bench.run(400).wire.trouble is None
    assert bench.reads[0].us > 1_300_000
