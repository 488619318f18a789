"""A card that lands as a hand comes down, before it can be read."""

from referee.messages.inputs import CardNamed, CardSeen
from referee.vision.scan import _with_names
from tests.vision.watching import dated, names, table, watch


def slapped_as_it_lands(seconds, takes=False):
    film = table(cloth=(50, 95, 35))
    film.lay(0.05, "7D")
    film.lay(0.45, "KS", 2)
    film.slap(0.46, 3, seconds, takes)
    return film


def test_it_is_read_when_the_hand_lifts_and_dated_by_its_flight(model):
    seen = watch(model, slapped_as_it_lands(0.5), 1.2)
    assert names(seen) == "7D KS"
    assert dated(seen[1], 0.45)
    assert dated(seen[1], 0.46), "the slap may have come first"


def test_under_a_hand_that_stays_it_is_unsure_and_named_later(model):
    told = watch(model, slapped_as_it_lands(1.3), 2)
    assert [type(one) for one in told] == [CardSeen, CardSeen, CardNamed]
    assert (names(told[:2]), dated(told[1], 0.45)) == ("7D ?", True)
    assert names(_with_names(iter(told))) == "7D KS"


def test_if_it_goes_with_the_pile_the_next_lead_is_not_taken_for_it(model):
    film = slapped_as_it_lands(0.3, takes=True)
    film.lay(1.45, "4C")
    assert names(watch(model, film, 1.7)) == "7D ? 4C"
