"""Whole games through the box, real pyserial and a stand-in reader on a pseudo-terminal."""

from random import Random

import pytest

from referee.app.box import Box
from referee.app.devices import Devices
from referee.devices.readers.kinds import KINDS
from referee.devices.readers.reader import Reader
from referee.messages.capabilities import Capabilities
from referee.messages.inputs import KeyPress, SlapEdge, TagRead
from referee.messages.problems import Device
from referee.rules.cards import DECK
from referee.rules.ratscrew.timeline import replayed
from referee.store.tape.results import ratscrew_results
from tests.app.listeners import Hearing
from tests.devices.readers.stand_ins import stand_in
from tests.devices.readers.virtual_time import virtual_time
from tests.rules.ratscrew.game import cards
from tests.table.ratscrew.games import counts, game_of, ruling, started
from tests.table.ratscrew.real_table import RealTable

SHORT_GAME = 64  # the seed of a game of 46 cards


@pytest.fixture
def clock():
    with virtual_time() as clock:
        yield clock


class ReaderBox:
    """The box and its reader, on one virtual clock."""

    def __init__(self, clock, device, kind, delay_ms=0):
        self.clock = clock
        self.device, self.delay_ms, self.reads = device, delay_ms, []
        self.tags = {card: device.tag_for(str(card)) for card in DECK}
        deck = {} if kind == "line" else {tag: card for card, tag in self.tags.items()}
        capabilities = Capabilities(wired_buttons=6, reader=True, tags_checked=kind != "line")
        self.evening = evening = started("reader", capabilities=capabilities, deck=deck)
        clock.skip(evening.us)
        self.reader, self.statuses = Reader(kind, device.port, delay_ms=delay_ms), 0
        devices = Devices(capabilities, on_demand={Device.READER: lambda: self})
        self.box = Box(evening.table, devices, [Hearing(evening.outputs.append)])
        self.until(lambda: self.statuses)

    def collect(self, now_us):
        report = self.reader.collect(now_us)
        self.reads += [heard.tag for heard in report.inputs if isinstance(heard, TagRead)]
        self.statuses += sum(not isinstance(heard, TagRead) for heard in report.inputs)
        return report

    def close(self):
        self.reader.close()

    @property
    def us(self):
        return self.clock.us

    def until(self, done):
        give_up_us = self.us + 20_000_000
        while not (self.box.step(self.us) and done()):
            assert self.us < give_up_us
            self.clock.tick()

    def skip(self, ms):
        until_us = self.us + ms * 1000
        self.clock.skip((ms + self.delay_ms) * 1000)
        self.until(lambda: self.evening.stage.now_us >= until_us)

    def show(self, card):
        self.reads.clear()
        self.device.show(self.tags[card], repeats=0, wait=False)
        self.until(lambda: self.tags[card] in self.reads)
        self.skip(600)

    def press(self, button):
        us = self.us
        self.box.mailbox.put(SlapEdge(us, button, True), SlapEdge(us + 9000, button, False))

    def key(self, key):
        self.box.mailbox.put(KeyPress(self.us, key))
        self.skip(100)


@pytest.mark.parametrize("kind", KINDS)
def test_a_whole_game(clock, kind, tmp_path):
    real = RealTable(2, Random(SHORT_GAME))
    with stand_in(kind, tmp_path, delay_ms=0) as device:
        box = ReaderBox(clock, device, kind)
        game = game_of(box.evening)
        while not real.winners:
            card, slapper = real.play()
            box.show(card)
            if slapper:
                box.press(slapper)
                box.skip(100)
                box.show(real.picked_up[0])  # it passes over the reader as the pile is picked up
            box.skip(real.pause_ms)
            box.skip(real.pause_ms)
            assert counts(box.evening) == real.counts
        box.key("#")
        box.box.close()
        assert game.position.winners == real.winners
        assert ratscrew_results(replayed(*box.evening.tape[:2]).game) == ratscrew_results(game)


@pytest.mark.parametrize("kind", KINDS)
def test_a_slap_that_beats_its_card_to_the_box_wins_and_an_unplugging_is_survived(
    clock, kind, tmp_path
):
    seven_of_spades, seven_of_hearts, eight_of_spades, eight_of_hearts = cards("7S 7H 8S 8H")
    with stand_in(kind, tmp_path, delay_ms=40) as device:
        box = ReaderBox(clock, device, kind, delay_ms=100)
        evening = box.evening
        box.show(seven_of_spades)
        device.show(box.tags[seven_of_hearts], wait=False)
        box.press(2)
        box.until(lambda: game_of(evening).rulings)
        assert ruling(evening).startswith("Bob: double 7 7")

        device.unplug()
        box.until(lambda: evening.scene.top is None)
        box.skip(2000)
        box.press(1)
        box.skip(100)
        (first, remark), *_ = evening.scene.question.order
        assert (first.name, remark, bool(evening.view.notices)) == ("Ann", "first", True)

        device.plug_in()
        box.until(lambda: evening.scene.top is not None)
        box.skip(2000)
        box.show(eight_of_spades)
        box.show(eight_of_hearts)
        box.press(1)
        box.skip(100)
        assert ruling(evening).startswith("Ann: double 8 8")
        box.box.close()
