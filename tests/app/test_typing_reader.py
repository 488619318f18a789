"""A reader that types, from its strokes through the box's loop, in virtual time."""

from contextlib import ExitStack, closing

from referee.app.box import Box
from referee.app.devices import Devices, open_devices
from referee.config import parse_config
from referee.controls.bursts import ON_THE_BOX
from referee.controls.keyboard import Keyboard
from referee.messages.inputs import SlapEdge
from referee.messages.settings import Settings
from referee.runtime.source import Mailbox
from tests.controls.test_keyboard import READER, START_US, typing
from tests.table.ratscrew.games import ruling, started


def test_a_slap_made_while_its_card_is_being_typed_waits_for_it(tmp_path):
    config = parse_config(f'[buttons]\nbackend = "keyboard"\n{READER}')
    with ExitStack() as cleanup:
        opened = open_devices(config, Settings(), tmp_path, cleanup)
        evening = started("reader", capabilities=opened.capabilities)
        keyboard, wire = Keyboard(config, ON_THE_BOX), cleanup.enter_context(closing(Mailbox()))
        devices = Devices(opened.capabilities, [wire], on_demand=opened.on_demand)
        box = cleanup.enter_context(closing(Box(evening.table, devices, [])))
        strokes = [
            stroke._replace(us=stroke.us - START_US + evening.us + at_us)
            for at_us, code in ((300_000, "QS\n"), (1_300_000, "QH\n"))
            for stroke in typing(code, 8_000)
        ]
        wire.put(*(SlapEdge(evening.us + 1_310_000 + us, 2, not us) for us in (0, 50_000)))
        for now_us in range(evening.us, evening.us + 2_000_000, 10_000):
            wire.put(
                *keyboard.hear([s for s in strokes if now_us - 10_000 < s.us <= now_us], now_us)
            )
            box.step(now_us)
        assert ruling(evening).startswith("Bob: double Q Q")
