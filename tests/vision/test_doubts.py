"""Doubles, the bare table and the mat: what the camera says besides the plain cards."""

import math

import pytest

from referee.messages.inputs import CardMaybeMissed, CardSeen, PenaltyLaid, PileGone
from referee.rules.cards import parse_card
from referee.vision.capture.frames import Frame
from referee.vision.tracking.states import State
from referee.vision.tracking.tracker import Tracker
from tests.vision.studio import Room
from tests.vision.watching import kinds, names, table, watch

GREEN = (50, 95, 35)


@pytest.mark.parametrize("pair", ["7H 7D", "QS QC"])
def test_a_card_laid_squarely_on_its_own_rank_is_seen(model, pair):
    film, (first, second) = table(cloth=GREEN), pair.split()
    film.lay(0.2, first, at=0j, turn=0)
    film.lay(0.7, second, 2, at=0j, turn=0)
    assert names(watch(model, film, 1.2)) == pair


def test_a_double_is_seen_even_if_the_suit_under_it_could_not_be_read(model):
    film, tracker, told = table(cloth=GREEN), Tracker(model), []
    film.lay(0.2, "6S", at=0j, turn=0)
    film.lay(1.0, "6C", 2, at=0j, turn=0)
    for us, picture in film.frames(1.6):
        if us == 600_000:
            tracker.account.top.card = parse_card("6")
        told += tracker.see(Frame(us, picture))
    assert names(told) == "6S 6C"


def test_the_table_goes_bare_when_the_pile_is_taken_and_not_under_a_hand(model):
    film = table(cloth=GREEN)
    film.lay(0.6, "5C")
    film.slap(1.0, 1, 0.3)
    film.slap(1.9, 2, 0.1, takes=True)
    told = watch(model, film, 2.7)
    assert kinds(told) == [CardSeen, PileGone]
    assert told[1].us > 1_900_000


def test_a_hand_that_stays_too_long_may_be_hiding_a_card(model):
    film = table(cloth=GREEN)
    film.lay(0.2, "5C")
    film.put_down(0.9, "9H", 2, held=3, cover=70)
    told = watch(model, film, 2.4)
    doubts = [one for one in told[1:] if isinstance(one, CardMaybeMissed) or not one.sure]
    assert doubts
    assert doubts[0].us <= 900_000


def test_a_frame_with_a_card_in_flight_is_not_taken_for_the_table_at_rest(model):
    film, tracker = table(cloth=GREEN, card_pixels=170), Tracker(model)
    film.lay(0.05, "8S", at=-110 + 0j, turn=0)
    film.put_down(0.6, "3H", 0)
    for frame in film.frames(0.4):
        tracker.see(Frame(*frame))
    assert tracker.account.state is State.ARRIVING


@pytest.mark.parametrize("turn", [0, math.pi])
def test_a_card_in_the_mat_s_box_is_a_penalty_and_is_not_played(model, turn):
    film = table(cloth=GREEN, room=Room((800, 600), mat=turn))
    film.lay(0.2, "8S")
    film.lay_beside(0.8, "3H", 2)
    told = watch(model, film, 1.5)
    assert [(type(one), str(one.card)) for one in told] == [(CardSeen, "8S"), (PenaltyLaid, "3H")]
