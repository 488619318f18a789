"""What the tracker remembers of the table at rest, and of the top card."""

from itertools import count

import cv2
import numpy as np

from referee.vision.capture.frames import Frame
from referee.vision.tracking.masks import some
from referee.vision.tracking.motion import SmallFrame
from referee.vision.tracking.pile import LandedCard, TopCard
from referee.vision.tracking.rests import RestFrames
from referee.vision.tracking.tracker import Tracker
from tests.vision.pictures import laid_out

SKIN = 120, 150, 205
TIMES = count(10**7)  # frames are told apart by their times


def frame(picture):
    return SmallFrame(Frame(next(TIMES), picture), None)


def rests(*pictures):
    remembered = RestFrames()
    for picture, empty in pictures:
        remembered.add(frame(picture), bare=empty)
    return remembered


def is_strange(remembered, picture):
    seen = frame(picture)
    return some(remembered.unfamiliar(seen, np.full_like(seen.moving, 255)))


def top_card(model, name):
    tracker = Tracker(model)
    tracker.see(Frame(0, laid_out(name)))
    tracker.finish()
    return tracker.account.top


def with_a_hand(picture):
    return cv2.rectangle(picture.copy(), (270, 225), (640, 360), SKIN, -1)


def test_a_lead_that_looks_like_the_pile_that_left_is_new():
    pile, bare = (laid_out("5C"), False), (laid_out(""), True)
    assert not is_strange(rests(bare, pile), laid_out("5C"))
    assert is_strange(rests(pile, bare), laid_out("5C"))


def test_a_still_hand_does_not_make_the_bare_table_strange():
    bare = laid_out("")
    assert not is_strange(rests((bare, True), *[(with_a_hand(bare), True)] * 20), bare)


def test_a_place_that_is_full_of_paper_is_not_bare(model):
    top, remembered = top_card(model, "5C"), rests((laid_out(""), True))
    assert remembered.may_be_bare(frame(laid_out("")), top.outline, top.paper)
    assert not remembered.may_be_bare(frame(laid_out("9H")), top.outline, top.paper)


def test_a_card_that_was_remembered_under_a_hand_is_still_on_top_when_the_hand_has_gone(model):
    known = top_card(model, "QS")
    landed = LandedCard(0, known.outline, known.seen, sure=True)
    top = TopCard(0, frame(with_a_hand(laid_out("QS"))), landed, known.paper)
    top.follow(frame(laid_out("QS")), known.seen)
    assert (top.unchanged, top.in_the_clear) == (False, True)
    top.follow(frame(laid_out("KD")), None)
    assert not top.in_the_clear
