"""Light, shake, pale tables, quick pick-ups, held cards and gaps in the frames."""

import cv2
import numpy as np
import pytest

from referee.messages.inputs import CardMaybeMissed, CardSeen, CardTucked
from referee.rules.cards import parse_card
from referee.vision.capture.frames import Frame
from referee.vision.tracking.tracker import Tracker
from tests.vision.film import PALE
from tests.vision.pictures import laid_out
from tests.vision.studio import Room
from tests.vision.upsets import UPSETS
from tests.vision.watching import BLOTTED, FRAME_US, dated, holds, kinds, names, table, watch

GREEN = 50, 95, 35


def tracked(model, frames, tracker=None):
    tracker = tracker or Tracker(model)
    return [card for frame in frames for card in tracker.see(Frame(*frame))] + tracker.finish()


def filmed(picture_at, seconds):
    return ((n * FRAME_US, picture_at(n / 30)) for n in range(round(seconds * 30)))


@pytest.mark.parametrize(
    "options",
    [
        {"cloth": PALE[0], "room": Room(shadows=True)},
        {"cloth": GREEN, "room": Room(pattern="checks", tilt=0.3, drift=0.15, automatic=True)},
    ],
)
def test_cards_are_named_and_dated_on_a_shaking_table_of_any_kind(model, options):
    film, times = table(**options), (0.21, 0.55, 0.88)
    for seat, (time, name) in enumerate(zip(times, ("4H", "QS", "4D"), strict=True)):
        film.lay(time, name, seat)
    film.knock(0.8, 12)
    seen = watch(model, film, 1.2)
    assert names(seen) == "4H QS 4D"
    assert all(dated(one, time) for one, time in zip(seen, times, strict=True))


@pytest.mark.parametrize("upset", UPSETS.values())
def test_light_and_shake_make_no_card(model, upset):
    pile = laid_out("3C JH 9S", apart_mm=14)
    assert names(tracked(model, filmed(lambda time: upset(pile, time - 0.3), 1.4))) == "9S"


@pytest.mark.parametrize("won", [None, 0.7])
def test_a_pile_that_slides_away_at_once_is_no_card_and_the_lead_is_on_time(model, won):
    film = table(cloth=GREEN)
    film.lay(0.1, "5C")
    film.lay(0.45, "5H", 2)
    film.slide_away(0.85)
    film.lay(1.41, "KD")
    seen = watch(model, film, 1.7, won)
    assert (names(seen), dated(seen[-1], 1.41)) == ("5C 5H KD", True)


@pytest.mark.parametrize("cover", [-20, 70])
def test_a_card_that_is_put_down_and_held_is_dated_by_when_it_was_put_down(model, cover):
    film = table(cloth=GREEN)
    film.lay(0.05, "7D")
    film.put_down(0.6, "2S", 2, held=0.5, cover=cover)
    seen = watch(model, film, 1.5)
    assert (names(seen), holds(seen[1], 0.6)) == ("7D 2S", True)
    assert seen[1].within_us < 250_000


def test_a_gap_in_the_frames_widens_the_doubt_over_all_of_it(model):
    film = table(cloth=GREEN)
    film.lay(0.1, "7D")
    film.lay(0.7, "7S", 2)
    seen = tracked(model, (f for f in film.frames(1.3) if not 500_000 < f[0] < 1_100_000))
    assert names(seen) == "7D 7S"
    assert kinds(seen) == [CardSeen, CardMaybeMissed, CardSeen], "there was time for two cards"
    assert all(holds(seen[2], time) for time in (0.51, 0.7, 1.09))


def test_an_unsure_card_does_not_take_the_name_of_another_that_a_pan_brings_into_view(model):
    film = table(cloth=GREEN)
    film.lay(0.1, "7D", at=0j)
    film.lay(0.45, BLOTTED, 2, at=3j)
    frames = list(film.frames(1))
    wide = np.hstack([frames[-1][1], laid_out("QC")])
    pan = filmed(lambda time: wide[:, min(round(time * 1200), 640) :][:, :640], 1)
    told = tracked(model, [*frames, *((us + 1_000_000, picture) for us, picture in pan)])
    assert kinds(told) == [CardSeen, CardSeen, CardMaybeMissed, CardSeen]
    assert names(told) == "7D ? QC"


def test_a_card_laid_squarely_on_one_like_it_is_seen(model):
    cards = [laid_out(name) for name in ("6H", "7H", "7D")]
    assert names(tracked(model, filmed(lambda time: cards[int(time * 2.5)], 1.2))) == "6H 7H 7D"


@pytest.mark.parametrize("cards", ["8C 3D 8C", "3D 8C 8C"])
def test_a_second_decks_copy_is_a_new_card(model, cards):
    film = table(cloth=GREEN)
    for seat, name in enumerate(cards.split()):
        film.lay(0.1 + seat * 0.4, name, seat, turn=seat * 0.9)
    assert names(watch(model, film, 1.3)) == cards


def test_a_penalty_card_that_is_owed_is_read_as_it_goes_under(model):
    film, tracker = table(four_indices=True, cloth=GREEN), Tracker(model)
    film.lay(0.05, "8S", at=-15 + 0j, turn=0)
    film.tuck(0.8, "3H", 0)
    tracker.penalty_owed(300_000)
    told = tracked(model, film.frames(1.3), tracker)
    assert [(type(one), one.card) for one in told] == [
        (CardSeen, parse_card("8S")),
        (CardTucked, parse_card("3H")),
    ]


def test_a_card_that_is_played_while_a_penalty_is_owed_is_played(model):
    film, tracker = table(cloth=PALE[0]), Tracker(model)
    for seat, name in enumerate(("8S", "KC", "2H")):
        film.lay(0.05 + seat * 0.34, name, seat)
    tracker.penalty_owed(0)
    assert names(tracked(model, film.frames(1.1), tracker)) == "8S KC 2H"


def test_a_penalty_card_that_is_held_beside_the_pile_is_not_played(model):
    film, tracker = table(cloth=GREEN, card_pixels=170), Tracker(model)
    film.lay(0.05, "8S", at=-110 + 0j, turn=0)
    film.put_down(0.6, "3H", 0, held=2, cover=-15)
    tracker.penalty_owed(300_000)
    told = tracked(model, film.frames(0.9), tracker)
    assert [(type(one), str(one.card)) for one in told] == [(CardSeen, "8S"), (CardTucked, "3H")]


def test_a_repeated_frame_does_not_land_a_card_that_is_in_the_air(model):
    film = table(cloth=GREEN, exposure=0.001, room=Room(rate=15))
    film.lay(0.1, "8S")
    film.lay(0.57, "4D", 2)
    seen = tracked(model, ((us + n * FRAME_US, p) for us, p in film.frames(1) for n in (0, 1)))
    assert (names(seen), holds(seen[1], 0.57)) == ("8S 4D", True)


def test_the_finder_runs_about_once_for_each_card(model, monkeypatch):
    film, find, runs = table(cloth=GREEN), model.find, []
    monkeypatch.setattr(model, "find", lambda *given: runs.append(given) or find(*given))
    for seat, name in enumerate(("AS", "9D", "KH")):
        film.lay(0.15 + seat * 0.4, name, seat)
    assert names(watch(model, film, 1.5)) == "AS 9D KH"
    assert len(runs) <= 7


@pytest.mark.parametrize("shape", [(1, 1), (2, 900), (900, 3), (200, 200)])
def test_noise_of_any_shape_holds_no_cards(model, shape):
    noise = np.random.default_rng(0).integers(0, 256, (4, *shape, 3), np.uint8)
    assert tracked(model, enumerate(noise)) == []


def test_a_card_is_read_at_any_angle(model):
    for count, name in enumerate(("AS", "6H", "9C", "10D", "JS", "QH", "KC")):
        picture = cv2.resize(laid_out(name, count * 47, four_indices=count % 2), (800, 600))
        assert names(tracked(model, [(0, picture)])) == name
