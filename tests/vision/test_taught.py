from random import Random

import cv2
import numpy as np
import pytest

from referee.errors import RefereeError
from referee.rules.cards import Rank, parse_card
from referee.vision.capture.frames import Frame
from referee.vision.messages import CameraRequest, DeckSetup, Lesson
from referee.vision.recognition import taught as taught_module
from referee.vision.recognition.model import Model
from referee.vision.recognition.stills import cards_in
from referee.vision.recognition.taught import TaughtCards
from referee.vision.watcher import Watcher
from tests.vision.decks import drawn_deck
from tests.vision.film import Film
from tests.vision.tabletop import face_with, joker, photograph


@pytest.fixture
def model(tmp_path):
    model = Model()
    model.taught = TaughtCards(tmp_path / "cards")
    return model


def sure_of(model, face, seed=5):
    return [str(seen.card) for seen in cards_in(model, photograph([face], seed)) if seen.sure]


def test_a_joker_with_no_index_is_known_once_shown_and_after_a_restart(model):
    assert sure_of(model, joker()) == []
    model.taught.learn(photograph([joker()], 1), Rank.JOKER)
    model.taught = TaughtCards(model.taught.folder)
    assert sure_of(model, joker()) == ["JOKER"]
    assert sure_of(model, drawn_deck()[parse_card("KH")]) == ["KH"]


def test_an_odd_court_keeps_its_suit_and_lends_its_rank_to_no_card_like_it(model):
    model.taught.learn(photograph([face_with("W", "KD")], 1), Rank.JACK)
    assert sure_of(model, face_with("W", "KD")) == ["JD"]
    assert sure_of(model, face_with("K", "KD")) == ["KD"]


def test_showing_a_card_again_corrects_it(tmp_path):
    taught = TaughtCards(tmp_path)
    taught.learn(photograph([joker()], 1), Rank.KING)
    taught.learn(photograph([joker()], 2), Rank.JOKER)
    assert taught.ranks == TaughtCards(tmp_path).ranks == (Rank.JOKER,)


def test_forgetting_leaves_files_that_are_no_cards(tmp_path):
    (tmp_path / "Q-1.png").write_bytes(b"cut short")
    cv2.imwrite(str(tmp_path / "holiday.png"), joker())
    cv2.imwrite(str(tmp_path / "joker-7.png"), joker())
    taught = TaughtCards(tmp_path)
    assert taught.ranks == (Rank.JOKER,)
    taught.forget_all()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["Q-1.png", "holiday.png"]


@pytest.mark.parametrize(
    ("faces", "why"),
    [([], "No card found"), ([np.full((350, 250, 3), 240, np.uint8)], "too plain")],
)
def test_what_cannot_be_learned_is_refused_with_the_reason(tmp_path, faces, why):
    with pytest.raises(RefereeError, match=why):
        TaughtCards(tmp_path).learn(photograph(faces, 1), Rank.JOKER)
    assert not any(tmp_path.iterdir())


def test_a_card_that_cannot_be_kept_is_not_learned(tmp_path):
    (tmp_path / "cards").touch()
    taught = TaughtCards(tmp_path / "cards")
    with pytest.raises(RefereeError, match="cannot be kept"):
        taught.learn(photograph([joker()], 1), Rank.JOKER)
    assert taught.ranks == ()


def test_only_so_many_cards_can_be_taught(tmp_path, monkeypatch):
    monkeypatch.setattr(taught_module, "MOST", 1)
    taught = TaughtCards(tmp_path)
    taught.learn(photograph([joker()], 1), Rank.JOKER)
    with pytest.raises(RefereeError, match="the most"):
        taught.learn(photograph([face_with("W", "JD")], 1), Rank.JACK)


def test_a_lesson_is_carried_out_once_and_the_card_then_lands_in_play(tmp_path):
    deck, picture = DeckSetup(folder=tmp_path), photograph([joker()], 1)
    request = CameraRequest(previewing=True, deck=deck)
    watcher = Watcher(Model())
    watcher.follow(request)
    watcher.follow(request := request._replace(lesson=Lesson(1, Rank.JOKER)))
    assert watcher.see(Frame(0, picture)).preview.taught == (Rank.JOKER,)

    watcher = Watcher(Model())  # as when its process is replaced
    watcher.follow(request)
    film = Film(Random(0), {"joker": joker(), "7H": drawn_deck()[parse_card("7H")]}, 240)
    film.lay(-1, "7H")
    film.lay(0.8, "joker")
    seen = [card for frame in film.frames(1.6) for card in watcher.see(Frame(*frame)).cards]
    assert [(str(one.card), one.sure) for one in seen] == [("7H", True), ("JOKER", True)]
    assert [path.name for path in tmp_path.iterdir()] == ["JOKER-1.png"]
