import cv2
import numpy as np
import pytest

from referee.rules.cards import parse_card
from referee.vision.recognition.deck import DeckEvidence
from referee.vision.recognition.model import Model, distinct
from referee.vision.recognition.sightings import sightings
from referee.vision.recognition.signs import CLASSES, SIGNS
from referee.vision.recognition.stills import cards_in
from tests.vision.decks import drawn_deck
from tests.vision.tabletop import FOUR_COLOURS, face_with, photograph


@pytest.fixture
def model():
    """A model of each test's own, since it remembers the deck."""
    return Model()


def shown(model, picture):
    """The one card in a camera's frame, with a question mark if it is unsure."""
    indices = model.read(picture, model.find(picture, 320, 16))
    found = sightings(distinct([index for index in indices if index.ranks.sum() > 0.1]))
    return " ".join(f"{seen.card}{'' if seen.sure else '?'}" for seen in found if seen.outline)


def lettered(sign, name, inks=None):
    return photograph([face_with(sign, name, inks)], len(sign + name), 280)


def plain(name):
    return photograph([drawn_deck()[parse_card(name)]], 1, 280)


@pytest.mark.parametrize(
    "deck",
    [
        pytest.param("B=JS D=QH K=KC", id="German"),
        pytest.param("1=AD V=JC D=QS R=KH", id="French"),
        pytest.param("B=JH V=QD H=KS", id="Dutch"),
        pytest.param("Kn=JD Kn.=JS D=QC K=KD E=AH", id="Scandinavian"),
        pytest.param("\u0412=JC Д=QD \u041a=KS \u0422=AC", id="Russian"),
    ],
)
def test_foreign_indices_are_read(model, deck):
    for sign, name in (card.split("=") for card in deck.split()):
        assert shown(model, lettered(sign, name)) == name


def test_a_four_colour_deck_is_read(model):
    for name in "7D", "7C":
        assert shown(model, lettered("7", name, FOUR_COLOURS)) == name


@pytest.mark.parametrize(
    ("language", "seen", "chance"),
    [
        ("auto", "", 0),
        ("auto", "D R", 0),
        ("auto", "H", 1),
        ("auto", "B", 1),
        ("auto", "B D", 0),
        ("auto", "H R", 0.5),
        ("dutch", "R", 1),
        ("french", "H", 0),
    ],
)
def test_v_is_a_jack_unless_the_deck_is_seen_or_set_to_be_dutch(language, seen, chance):
    deck = DeckEvidence(language)
    for sign in seen.split():
        deck.see_sign(sign, reverse=False)
    assert deck.v_is_queen == chance


@pytest.mark.parametrize(
    ("seen", "t", "read"), [("", 0.6, "T"), ("A", 0.6, "7"), ("A T", 0.6, "T"), ("A", 0.999, "T")]
)
def test_a_second_sign_for_a_rank_is_believed_only_when_it_is_plain(seen, t, read):
    deck, chances = DeckEvidence(), np.zeros((1, CLASSES), np.float32)
    for sign in seen.split():
        deck.see_sign(sign, reverse=False)
    chances[0, [SIGNS.index("T"), SIGNS.index("7")]] = t, 1 - t
    assert SIGNS[deck.likeliest(chances).argmax()] == read


def test_one_picture_can_show_that_its_deck_is_dutch(model):
    queen, king = face_with("V", "QD"), face_with("H", "KS")
    assert [seen.rank for seen in cards_in(model, photograph([queen, king], 1, 260))] == [12, 13]
    assert [seen.rank for seen in cards_in(model, photograph([queen], 1, 260))] == [11]


@pytest.mark.parametrize("sign", ["W", "C", "F", "S", "Ж", "$", "12", "Ŋ"])
def test_a_strange_sign_is_an_unsure_card(model, sign):
    assert shown(model, lettered(sign, "JH")).endswith("?")


def test_a_picture_with_no_colour_is_never_sure(model):
    grey = cv2.merge([cv2.cvtColor(plain("7D"), cv2.COLOR_BGR2GRAY)] * 3)
    assert shown(model, grey) == "7D?"


def test_a_mirrored_camera_is_unsure_until_it_is_noticed_and_then_put_right(model):
    first, second, third = (cv2.flip(plain(name), 1) for name in ("4S", "KD", "2H"))
    assert [shown(model, first), shown(model, first)] == ["4S?", "4S?"]
    shown(model, second)
    assert model.deck.mirrored
    assert [shown(model, third), shown(model, first)] == ["2H", "4S"]


def test_a_camera_that_is_mirrored_no_longer_is_noticed_too(model):
    model.deck.mirrored = True
    assert shown(model, plain("5C")) == "5C?"
    shown(model, plain("9D"))
    assert shown(model, plain("5C")) == "5C"


def test_two_copies_of_a_card_are_two_cards(model):
    picture = photograph([drawn_deck()[parse_card("QH")], face_with("D", "QH")], 2, 260)
    assert [str(seen.card) for seen in cards_in(model, picture) if seen.sure] == ["QH", "QH"]
