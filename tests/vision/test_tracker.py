"""Short films through the real model. Times are seconds; every film is seeded."""

import cv2
import pytest

from referee.rules.cards import parse_card
from referee.vision.capture.frames import Frame
from referee.vision.messages import Area
from referee.vision.watcher import Watcher
from tests.vision.watching import BLOTTED, FRAME_US, dated, names, table, watch


@pytest.mark.parametrize("four_indices", [False, True])
def test_three_cards_a_second_are_named_and_dated(model, four_indices):
    film, times = table(four_indices=four_indices), (0.21, 0.55, 0.88, 1.22)
    for seat, (time, name) in enumerate(zip(times, ("6H", "6D", "9S", "10C"), strict=True)):
        film.lay(time, name, seat)
    seen = watch(model, film, 1.6)
    assert names(seen) == "6H 6D 9S 10C"
    assert all(dated(one, time) for one, time in zip(seen, times, strict=True))


def test_a_slow_computer_that_drops_frames_still_sees_each_card(model):
    film = table()
    film.lay(0.2, "KH")
    film.lay(0.7, "2S", 2)
    assert names(watch(model, film, 1.3, every=3)) == "KH 2S"


def test_shoves_and_hands_make_no_cards(model):
    film = table()
    film.lay(0.2, "QS", turn=0)
    film.lay(0.55, "4D", turn=0.1)
    film.shove(0.9, 25)
    film.slap(1.2, 1, 0.5)
    film.shove(1.3, 12)
    assert names(watch(model, film, 2.6)) == "QS 4D"


def test_a_penalty_card_pushed_under_the_pile_is_not_played(model):
    film = table()
    film.lay(0.2, "8S")
    film.tuck(1, "3H", 2)
    film.lay(1.7, "JD")
    assert names(watch(model, film, 2.2)) == "8S JD"


def test_nor_is_it_played_when_the_next_card_hides_the_top_one(model):
    film = table(four_indices=True, cloth=(50, 95, 35))
    film.lay(0.05, "8S")
    film.tuck(0.7, "3H", 2)
    film.lay(1.15, "JD")
    assert names(watch(model, film, 1.35)) == "8S JD"


def test_a_card_that_leaves_both_corners_of_the_last_showing_is_seen(model):
    film = table(3, cloth=(50, 95, 35))
    film.lay(0.05, "7C", at=0j, turn=0)
    film.lay(0.45, "10S", 2, at=0j, turn=0.45)
    assert names(watch(model, film, 0.8)) == "7C 10S"


@pytest.mark.parametrize("won", [None, 0.9])
def test_cards_that_were_picked_up_can_be_played_again(model, won):
    film = table()
    film.lay(0.2, "5C")
    film.lay(0.55, "5H", 2)
    film.slap(0.9, 1, 0.2, takes=True)
    film.lay(1.9, "5C")
    film.lay(2.3, "5H", 2)
    assert names(watch(model, film, 2.7, won)) == "5C 5H 5C 5H"


def test_a_card_that_cannot_be_read_is_reported_as_unsure(model):
    film = table()
    film.lay(0.2, "7D", at=0j)
    film.lay(0.7, BLOTTED, 2, at=3j)
    film.lay(1.5, "AS")
    seen = watch(model, film, 1.9)
    assert names(seen) == "7D ? AS"
    assert seen[1].likeliest_us == pytest.approx(700_000, abs=2 * FRAME_US)


def test_an_unreadable_card_is_not_lost_under_a_quick_next_one(model):
    film = table()
    film.lay(0.2, "7D", at=0j)
    film.lay(0.6, BLOTTED, 2, at=3j)
    film.lay(1.0, "AS")
    assert names(watch(model, film, 1.4)) == "7D ? AS"


def test_an_unreadable_lead_is_reported_too(model):
    film = table(cloth=(50, 95, 35))
    film.lay(0.2, "7D")
    film.slap(0.6, 1, 0.1, takes=True)
    film.lay(1.5, BLOTTED)
    assert names(watch(model, film, 2.3)) == "7D ?"


def test_cards_outside_the_area_are_ignored(model):
    film = table(card_pixels=170)
    film.lay(0.2, "2C", at=90 + 0j, turn=0)
    film.lay(0.6, "KD", at=-80 + 0j, turn=0)
    assert names(watch(model, film, 1.1, area=Area(right=0.5))) == "KD"


def test_print_on_the_table_is_no_card(model):
    watcher = Watcher(model)
    _, picture = next(table(cloth=(220, 220, 220)).frames(1))
    for row, text in enumerate(("JACK 10 QUEEN", "A 2 3 4 5 6 7 8 9", "K Q J A")):
        cv2.putText(
            picture, text, (60, 150 + 35 * row), cv2.FONT_HERSHEY_DUPLEX, 1, (20, 20, 20), 2
        )
    assert not any(watcher.see(Frame(count * FRAME_US, picture)).cards for count in range(30))


def test_a_film_that_ends_as_a_card_lands_still_gives_it(model):
    film = table()
    film.lay(0.2, "3S")
    assert [one.card for one in watch(model, film, 0.34)] == [parse_card("3S")]
