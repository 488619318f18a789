from dataclasses import replace

import pytest

from referee.messages.inputs import Previewed
from referee.messages.outputs import AimCamera, TeachCard
from referee.rules.cards import Rank
from tests.table.evening import WIRED, Evening


@pytest.fixture
def evening():
    evening = Evening(replace(WIRED, camera=True), camera="pi")
    evening.choose("Set-up", "Camera", "Your camera")
    evening.hear(Previewed(evening.us, (), (), source="pi"))
    evening.keys("5")
    return evening


def lessons(evening):
    return [output.rank for output in evening.outputs if isinstance(output, TeachCard)]


def test_only_the_offered_keys_teach_while_the_camera_goes_on_previewing(evening):
    evening.keys("5 1 C")
    assert lessons(evening) == [Rank.JOKER, Rank.QUEEN]
    assert [output for output in evening.outputs if isinstance(output, AimCamera)][-1].previewing
    assert evening.table.needs == {"camera"}


def test_the_screen_says_what_was_learned_and_why_a_card_was_not(evening):
    evening.hear(
        Previewed(evening.us, (), (), (), (Rank.JOKER, Rank.JOKER, Rank.JACK), ("No card found",))
    )
    assert evening.scene.teaching[-1] == "Taught: JOKER ×2 and J"
    assert evening.scene.warnings == ("No card found",)


def test_cards_are_forgotten_only_after_a_question(evening):
    evening.hear(Previewed(evening.us, (), (), taught=(Rank.JOKER,)))
    evening.keys("**")
    assert lessons(evening) == []
    evening.keys("*#")
    assert lessons(evening) == [None]
