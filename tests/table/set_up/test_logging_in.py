"""Leaving the box for a login prompt."""

import pytest

from referee.messages.capabilities import Capabilities
from referee.messages.inputs import Typed
from referee.messages.outputs import Quit, QuitToLogin
from tests.table.evening import Evening


@pytest.fixture
def evening():
    evening = Evening(Capabilities(wired_buttons=2, can_power_off=True))
    evening.choose("Set-up", "Log in")
    return evening


def quits_after(evening, text):
    evening.hear(*(Typed(evening.us, letter) for letter in text))
    return [output for output in evening.outputs if isinstance(output, Quit)]


@pytest.mark.parametrize("text", ["login", "LOGIN", "log in", "lologin", "lpgin login"])
def test_the_word_asks_for_a_prompt(evening, text):
    assert quits_after(evening, text) == [QuitToLogin()]


def test_nothing_that_is_on_the_table_can_stop_the_box(evening):
    evening.keys("1234567890ABCD##")
    evening.slap(1, 2)
    assert quits_after(evening, "qplqogpinlog") == []
    assert evening.scene.text[-1] == "log_"
    evening.keys("*")
    assert evening.scene.title == "Set-up"


def test_it_is_not_offered_outside_the_service():
    evening = Evening(Capabilities())
    evening.choose("Set-up")
    labels = [item.label for item in evening.scene.items]
    assert "Wiring test" in labels
    assert "Log in" not in labels
