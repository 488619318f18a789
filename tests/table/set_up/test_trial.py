from dataclasses import replace

import pytest

from referee.messages.inputs import CardMaybeMissed, CardNamed, CardSeen, Previewed
from referee.messages.problems import CAMERA_OUT
from referee.rules.cards import parse_card
from tests.table.evening import WIRED, Evening

CARDS = "AS 2H JD 9C QH 10S KC 5D"
MARKS = ((0.5, 0.5, parse_card("AS"), True),)
WILL_DO, BETTER, NOT_YET = (
    "This table, light and deck will do",
    "This could be better",
    "This will not do yet",
)


@pytest.fixture
def evening():
    evening = Evening(replace(WIRED, camera=True), camera="pi")
    evening.choose("Set-up", "Camera", "Your camera")
    evening.hear(Previewed(evening.us, (), (), source="pi"))
    evening.keys("#")
    lay(evening, "3C")  # it lay there while the camera was aimed
    evening.keys("#")
    return evening


def lay(evening, names, warnings=(), mat=False):
    """A name that ends in ? is an unsure card."""
    for name in names.split():
        evening.hear(CardSeen(evening.us, parse_card(name.strip("?")), "?" not in name))
        evening.hear(Previewed(evening.us, MARKS, warnings, mat=mat))
        evening.wait(500)


@pytest.mark.parametrize("mat", [True, False])
def test_it_will_do_only_once_the_cards_are_said_to_be_right(evening, mat):
    lay(evening, CARDS, mat=mat)
    evening.keys("##", hasty=True)
    lay(evening, "4H")  # the pile is being looked through
    assert [str(card) for card, _ in evening.scene.trial.cards] == CARDS.split()
    evening.keys("#")
    assert evening.scene.title == WILL_DO
    assert evening.scene.text[-1].startswith("The mat is" if mat else "No mat is")
    evening.keys("#")
    assert (evening.scene.title, evening.table.needs) == ("referee", set())


@pytest.mark.parametrize(
    ("names", "keys", "verdict", "reason"),
    [
        ("", "#", NOT_YET, "saw 0 cards, and not 8"),
        (CARDS[3:], "#", NOT_YET, "saw 7 cards, and not 8"),
        (f"{CARDS} 6C", "#", NOT_YET, "saw 9 cards, and not 8"),
        (CARDS, "#*", NOT_YET, "misread a card"),
        (CARDS.replace("H", "H?"), "#", NOT_YET, "in doubt 2 times"),
        (f"{CARDS}?", "##", BETTER, "in doubt 1 time"),
        (CARDS.replace("Q", "6"), "##", "This table and light will do", "To try the deck too"),
    ],
)
def test_whatever_fell_short_is_named(evening, names, keys, verdict, reason):
    lay(evening, names)
    evening.keys(keys)
    assert evening.scene.title == verdict
    assert reason in " ".join(evening.scene.text)
    evening.keys("1#")
    lay(evening, CARDS)
    evening.keys("##")
    assert evening.scene.title == WILL_DO


@pytest.mark.parametrize(("pictures", "verdict"), [(2, WILL_DO), (20, BETTER)])
def test_a_warning_counts_only_if_it_lasts(evening, pictures, verdict):
    evening.hear(*[Previewed(evening.us, (), ("No card",))] * 50)
    lay(evening, CARDS)
    evening.hear(*[Previewed(evening.us, MARKS, ("Blurred",))] * pictures)
    evening.keys("##")
    assert (evening.scene.title, "Blurred" in evening.scene.text) == (verdict, verdict == BETTER)


def test_a_late_name_ends_a_doubt_and_a_possible_miss_is_one(evening):
    lay(evening, f"{CARDS}?")
    evening.hear(CardNamed(evening.us, parse_card("5D")), CardMaybeMissed(evening.us))
    evening.keys("##")
    assert "in doubt 1 time" in evening.scene.text[1]


def test_a_camera_that_went_out_for_a_moment_fails(evening):
    evening.status(CAMERA_OUT, "check its cable")
    evening.status(CAMERA_OUT, None)
    lay(evening, CARDS)
    evening.keys("#")
    assert evening.scene.title == NOT_YET
    assert evening.scene.text == ("The camera was out during the trial: check its cable",)
