"""The watermark: nothing is dated at or before it, and it passes only what has been seen."""

from itertools import pairwise

from referee.messages.inputs import CardNamed, CardSeen, CardTucked
from referee.vision.capture.frames import Frame
from referee.vision.tracking.tracker import Tracker
from tests.vision.watching import table

GREEN = 50, 95, 35


def tracked(tracker, frames):
    return [card for frame in frames for card in tracker.see(Frame(*frame))]


def test_a_card_that_landed_before_the_watermark_is_dated_just_after_it(model):
    film = table(cloth=GREEN)
    film.lay(0.1, "7D")
    (seen,) = tracked(Tracker(model, through_us=150_000), film.frames(0.5))
    assert seen.us == 150_001


def test_cards_and_names_behind_the_watermark_keep_their_order(model):
    film, tracker = table(cloth=GREEN), Tracker(model, through_us=3_000_000)
    film.lay(0.05, "7D")
    film.lay(0.45, "KS", 2)
    film.slap(0.46, 3, 1.3)
    told = tracked(tracker, film.frames(2))
    assert [type(one) for one in told] == [CardSeen, CardSeen, CardNamed]
    assert tracker.through_us == 3_000_000 < told[0].us < told[1].us < told[2].us


def test_so_does_a_penalty_card(model):
    film, tracker = table(four_indices=True, cloth=GREEN), Tracker(model, through_us=3_000_000)
    film.lay(0.05, "8S", at=-15 + 0j, turn=0)
    film.tuck(0.8, "3H", 0)
    tracker.penalty_owed(300_000)
    played, tucked = tracked(tracker, film.frames(1.3)) + tracker.finish()
    assert isinstance(tucked, CardTucked)
    assert 3_000_000 < played.us < tucked.us


def test_the_watermark_keeps_up_with_a_still_table_but_stays_out_of_a_gap_in_the_frames(model):
    tracker, (_, picture), marks = Tracker(model), next(table(cloth=GREEN).frames(1)), []
    for us in (*range(0, 1_000_000, 50_000), 3_000_000):
        tracker.see(Frame(us, picture))
        marks.append(tracker.through_us)
    assert all(before <= after for before, after in pairwise(marks))
    assert 800_000 < marks[-2] <= marks[-1] < 950_000
