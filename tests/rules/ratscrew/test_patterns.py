from itertools import product

import pytest

from referee.rules.cards import RANKS, Card, card_named
from referee.rules.ratscrew.patterns import BOTTOM, PATTERNS, Sight, find
from tests.rules.ratscrew.game import cards

STANDARD = ("double", "sandwich", "top-bottom")


def showing(pile, *names):
    played = cards(pile)
    return find(Sight(played[-5:], played[0]), names).patterns


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("double", "7H 7S, 2 K K", "7, 7 8, 7 7 8"),
        ("sandwich", "7 K 7, 7 7 7", "7 7, 7 2 3 7, 7 K 7 2"),
        ("top-bottom", "4 4, 4 9 2 3 8 J 4", "4, 4 9 9"),
        ("marriage", "K Q, Q K", "K K, Q Q, K 2 Q, J Q"),
        ("divorce", "K 2 Q, Q Q K", "K Q, K 2 K"),
        ("tens", "3 7, 5 5, A 9", "10 10, J A, 4 7, JOKER 10, 10"),
        ("tens-across", "3 J 7, 9 K A", "3 A 7, 3 5 7, 3 7, 3 Q 8"),
        ("run-3", "4 5 6, 6 5 4, K A 2, 2 A K, Q K A", "4 5, 4 6 5, 4 5 4, JOKER A 2"),
        ("run-4", "4 5 6 7, 2 A K Q", "4 5 6, 4 5 6 5"),
        ("hoagie", "7 2 3 7", "7 2 7, 7 2 3 4 7"),
        ("flush", "2H 9H KH", "2H 9H, 2H 9D KH, 2 9 K, JOKER JOKER JOKER"),
        ("joker", "JOKER, 4 JOKER", "JOKER 4"),
    ],
)
def test_each_pattern(name, good, bad):
    assert [pile for pile in good.split(", ") if not showing(pile, name)] == []
    assert [pile for pile in bad.split(", ") if showing(pile, name)] == []


def test_several_at_once_are_all_named():
    assert showing("7 7 7", *STANDARD) == STANDARD


@pytest.mark.parametrize("name", PATTERNS)
def test_each_picture_shows_its_pattern(name):
    assert showing(" ".join(str(card or "9C") for card in PATTERNS[name].example), name)


@pytest.mark.parametrize(
    ("top", "names", "wants"),
    [
        ("", STANDARD, 0),
        ("7", STANDARD, 1),
        ("8 7", STANDARD, 2),
        ("9 8 7", STANDARD, BOTTOM),
        ("8 7", ("double",), None),
        ("7", ("marriage", "divorce"), None),
        ("7", ("top-bottom",), BOTTOM),
        ("8 7", ("run-4",), 2),
        ("9 7", ("run-4",), None),
    ],
)
def test_only_cards_that_could_make_a_pattern_are_wanted(top, names, wants):
    assert find(Sight(cards(top), deeper=True), names) == ((), wants)


def test_an_unseen_card_in_the_middle_of_a_sandwich_does_not_matter():
    seven = card_named("7")
    assert find(Sight((seven, None, seven), card_named("2")), STANDARD).patterns == ("sandwich",)


def test_asking_card_by_card_agrees_with_seeing_the_whole_pile():
    names = tuple(name for name in PATTERNS if name != "flush")
    for pile in product(map(Card, (*RANKS[:3], *RANKS[8::3], RANKS[12])), repeat=4):
        sight, bottom = Sight((), deeper=True), card_named("2")
        while (wanted := find(sight, names).wants) is not None:
            sight = sight.knowing(wanted, bottom if wanted == BOTTOM else pile[-1 - wanted])
        assert bool(find(sight, names).patterns) == bool(find(Sight(pile, bottom), names).patterns)
