"""A bug in the loop's own thread costs a moment, and not the game."""

from contextlib import ExitStack, closing

import pytest

from referee.app.box import Box
from referee.app.devices import Devices
from referee.messages.inputs import KeyPress
from referee.runtime.source import Mailbox
from referee.table.ratscrew.game import RatScrewGame
from referee.table.ui.menu import Menu
from tests.table.ratscrew.games import counts, started, top
from tests.words import in_words

NOTICE = "The game failed (ZeroDivisionError); the log has the details"


def bug(*_):
    return 1 / 0


@pytest.fixture
def playing():
    evening = started("box")
    evening.keys("1", gap_ms=400)
    devices = Devices(evening.stage.capabilities)
    with closing(Box(evening.table, devices, [])) as box:

        def step(*inputs):
            box.mailbox.put(*inputs)
            for _ in range(2):
                evening.us += 1000
                box.step(evening.us)

        yield evening, box, devices, step


def test_a_game_whose_scene_raises_goes_on_from_its_tape(playing, monkeypatch, caplog):
    evening, box, _, step = playing
    before = counts(evening), top(evening)
    with monkeypatch.context() as patch:
        patch.setattr(RatScrewGame, "key", bug)
        step(KeyPress(evening.us, "1"))
    assert ((counts(evening), top(evening)), in_words(box.view.notices)) == (before, (NOTICE,))
    evening.keys("1", gap_ms=400)
    assert top(evening) != before[1]
    box.close()
    assert "in bug" in caplog.text


def test_a_game_that_keeps_failing_is_left_for_the_menu(playing, monkeypatch):
    evening, box, _, step = playing
    monkeypatch.setattr(RatScrewGame, "key", bug)
    for _ in range(2):
        step(KeyPress(evening.us, "1"))
    assert (box.view.scene.title, in_words(box.view.notices), box.stopping) == (
        "referee",
        (NOTICE,),
        False,
    )


def test_when_even_the_menu_fails_the_box_stops_so_that_it_can_be_restarted(playing, monkeypatch):
    *_, step = playing
    for scene in RatScrewGame, Menu:
        monkeypatch.setattr(scene, "view", bug)
    with pytest.raises(ZeroDivisionError):
        [step() for _ in range(5)]


def test_a_source_that_raises_is_named_and_holds_no_ruling_back(playing):
    evening, box, devices, step = playing
    with ExitStack() as cleanup:
        devices.sources.append(broken := cleanup.enter_context(closing(Mailbox())))
        broken.collect = bug
        step()
    assert evening.stage.now_us == evening.us
    assert in_words(box.view.notices) == (
        "The input failed (ZeroDivisionError); the log has the details",
    )
