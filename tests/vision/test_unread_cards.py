"""A card that the camera cannot read, or hardly sees, is reported or doubted, and never lost."""

import pytest

from referee.messages.inputs import CardMaybeMissed, CardSeen, PileGone
from referee.vision.capture.frames import Frame
from referee.vision.tracking.motion import SmallFrame
from tests.vision.film import PALE, SKINS
from tests.vision.studio import Room
from tests.vision.watching import BLOTTED, cards, kinds, names, table, watch

GREEN = 50, 95, 35
SQUARE = {"at": 0j, "turn": 0}
MAT = Room((800, 600), mat=0)


def admitted(told):
    """How many cards it reports, or says that it may have missed."""
    return len(cards(told)) + kinds(told).count(CardMaybeMissed)


def test_an_ace_on_a_tidy_pile_is_read_between_two_quick_hands(model):
    film = table(4, cloth=GREEN)
    film.lay(0.3, "5H", **SQUARE)
    film.lay(0.75, "AD", 2, **SQUARE)
    film.lay(1.08, "9S", 3, **SQUARE)
    assert names(watch(model, film, 1.35, every=2)) == "5H AD 9S"


def test_an_unreadable_card_that_barely_overlaps_the_top_one_is_not_lost(model):
    film = table(4, cloth=GREEN)
    film.lay(0.3, "8H", at=-25 + 0j, turn=0)
    film.lay(0.8, BLOTTED, 0, at=30 + 10j, turn=0)
    assert admitted(watch(model, film, 1.3)) == 2


def test_an_unreadable_card_that_is_soon_covered_keeps_its_place(model):
    film = table(4, cloth=GREEN)
    film.lay(0.5, "KH", **SQUARE)
    film.put_down(1.05, BLOTTED, 2, held=0.3, cover=70, **SQUARE)
    film.lay(1.75, "2S", 3, **SQUARE)
    told = watch(model, film, 2)
    assert (names(told), cards(told)[-1].us > 1_600_000) == ("KH ? 2S", True)


@pytest.mark.parametrize("room", [MAT, Room()], ids=["on the mat", "without it"])
def test_an_unreadable_lead_shows_on_a_pale_table(model, room):
    film = table(2, cloth=PALE[0], room=room)
    film.lay(0.3, "5H")
    film.slap(0.7, 2, 0.1, takes=True)
    film.lay(1.7, BLOTTED, 2)
    assert names(watch(model, film, 2.3, every=2)) == "5H ?"


def test_a_hand_of_the_table_s_colour_does_not_pass_for_the_bare_table(model):
    film = table(2, cloth=SKINS[3], card_pixels=180)
    film.lay(0.5, "5H", **SQUARE)
    film.slap(1, 3, 0.4)
    assert kinds(watch(model, film, 1.8)) == [CardSeen]


def test_the_table_is_known_to_be_bare_when_the_measured_light_has_drifted():
    _, picture = next(table(cloth=GREEN).frames(1))
    then, now = (SmallFrame(Frame(us, picture), None) for us in (0, 1))
    now.light = now.light * (0.8, 1.05, 1.15)
    assert not now.covering(then).any()


def test_a_hand_that_leaves_a_card_on_a_pale_table_throws_nothing(model):
    film = table(4, cloth=PALE[0], room=MAT._replace(drift=0.15))
    film.lay(0.5, "KD", at=10j)
    film.put_down(1, "7C", 2, held=0.9, cover=10)
    film.slap(2.25, 3, 0.1, takes=True)
    assert kinds(watch(model, film, 3)) == [CardSeen, CardSeen, PileGone]


@pytest.mark.parametrize("seed", [1, 3])
def test_a_held_double_is_dated_from_its_first_reading(model, seed):
    film = table(seed, cloth=PALE[0])
    film.lay(0.5, "7H", **SQUARE)
    film.put_down(1.1, "7D", 2, held=0.6, cover=5, **SQUARE)
    film.knock(1.65)
    told = watch(model, film, 2.1, every=2)
    assert (names(told), cards(told)[-1].us < 1_250_000) == ("7H 7D", True)
