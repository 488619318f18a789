"""Animations, in virtual time."""

from dataclasses import replace

import pytest

from referee.messages.views import RatScrewView, View, WinnerView
from referee.runtime.sdl import pygame
from referee.screen.drawing.faces import INDEX_WIDTH
from referee.screen.scenes.painter import Painter
from tests.screen.gallery import EIGHT_SEATS, GALLERY, TWO_SEATS, cards, picture
from tests.screen.test_painter import SMALL, Drawn, differing, pixels

TABLES = pytest.mark.parametrize("table", [TWO_SEATS, EIGHT_SEATS], ids=["2 seats", "8 seats"])
WINNERS = next(view for view in GALLERY.values() if isinstance(view.scene, WinnerView))


class Screen:
    def __init__(self, *scenes, size=SMALL):
        self.now_s = 0
        self.painter = Painter(clock=lambda: self.now_s)
        self.surface = pygame.Surface(size, depth=32)
        for scene in scenes:
            self.show(scene)

    def show(self, scene):
        self.painter.draw(self.surface, View(scene))
        return self.surface.copy()

    def film(self, scene, step_s=1 / 30):
        """Every frame from the scene's first until it is at rest, which is as if nothing moved."""
        frames = [self.show(scene)]
        while self.painter.moving:
            assert self.now_s < 5
            self.now_s += step_s
            frames.append(self.show(scene))
        assert pixels(frames[-1]) == pixels(picture(View(scene), self.surface.size))
        return frames


def played(table, card):
    return replace(table, top=(*table.top, *cards(card))[-5:], pile_size=table.pile_size + 1)


def with_seat(table, index, **changes):
    seats = list(table.seats)
    seats[index] = replace(seats[index], **changes)
    return replace(table, seats=tuple(seats))


def won(table, index):
    return replace(with_seat(table, index, piles=1), top=(), pile_size=0, bottom=None, face_down=0)


def penalised(table, index):
    return replace(with_seat(table, index, wrong_slaps=1), pile_size=table.pile_size + 1)


def moved(frame, rest):
    """The smallest rectangle that holds every difference."""
    rects = differing(frame, rest).get_bounding_rects()
    return rects[0].unionall(rects) if rects else None


def unchanged(frames, rect):
    return len({pixels(frame.subsurface(rect)) for frame in frames}) == 1


def panel_at(drawn, words):
    """The largest panel under these words."""
    text = dict(drawn.texts)[words]
    return max((rect for _, rect in drawn.panels if rect.contains(text)), key=lambda r: r.w)


@TABLES
@pytest.mark.parametrize("size", [SMALL, (1024, 768), (1920, 1080)], ids=str)
def test_a_new_card_and_every_index_are_whole_from_the_first_frame(table, size):
    after = played(table, "KH")
    rest = Drawn(View(after), size)
    (_, top), *covered = rest.cards[:5]
    frames = Screen(table, size=size).film(after)
    first = Drawn(View(after), size, Screen(table, size=size).painter)
    first.assert_tidy()
    lifted = first.cards[0][1]
    assert lifted.topleft != top.topleft
    assert lifted.size == top.size
    for ears in ((-top.w // 7, -4), (-4, -top.w // 7)):  # all but the round corners
        assert pixels(frames[0].subsurface(lifted.inflate(ears))) == pixels(
            rest.surface.subsurface(top.inflate(ears))
        )
    for _, spot in covered:
        assert unchanged(frames, (*spot.topleft, int(spot.w * INDEX_WIDTH) - 1, spot.h // 2))
    assert 2 < len(frames) <= 6


def test_a_card_that_makes_a_pattern_moves_like_any_other():
    table = replace(TWO_SEATS, top=cards("2C 5D 7H KS"))
    plain, sandwich, double = (Screen(table).film(played(table, c)) for c in ("9C", "7C", "KC"))
    top = Drawn(View(played(table, "9C"))).cards[0][1]
    for other in (sandwich, double):
        assert len(other) == len(plain)
        assert [moved(frame, other[-1]) for frame in other] == [
            moved(frame, plain[-1]) for frame in plain
        ]
        for one, another in zip(plain, other, strict=True):
            assert top.union(top.move(14, -8)).contains(moved(one, another))


@TABLES
@pytest.mark.parametrize("index", [0, -1])
@pytest.mark.parametrize("ruling", [won, penalised])
def test_the_banner_and_the_seats_are_whole_from_the_first_frame(table, index, ruling):
    after = ruling(table, index)
    frames = Screen(replace(table, banner=None)).film(after)
    rest = Drawn(View(after))
    assert any(moved(frame, frames[-1]) for frame in frames)
    assert len(frames) <= 17
    for words in (after.banner.headline, *(seat.badge.name for seat in after.seats)):
        assert unchanged(frames, panel_at(rest, words))


@TABLES
@pytest.mark.parametrize("index", [0, -1])
def test_a_won_pile_goes_to_the_winner_and_a_penalty_comes_from_the_offender(table, index):
    seat = panel_at(Drawn(View(table)), table.seats[index].badge.name)
    for ruling, order in ((won, 1), (penalised, -1)):
        frames = Screen(table).film(ruling(table, index), 1 / 60)
        path = [rect for frame in frames if (rect := moved(frame, frames[-1]))][::order]
        assert path[-1].colliderect(seat.inflate(40, 40))
        assert abs(path[0].centerx - seat.centerx) > abs(path[-1].centerx - seat.centerx)


@TABLES
@pytest.mark.parametrize("index", [0, -1])
def test_a_penalty_hides_no_card(table, index):
    after = penalised(table, index)
    frames = Screen(table).film(after)
    for _, spot in Drawn(View(after)).cards:
        assert unchanged(frames, spot.inflate(-6, -6))


def test_the_next_card_ends_the_flight_of_the_last_pile():
    taken = won(TWO_SEATS, 0)
    screen = Screen(TWO_SEATS, taken)
    screen.now_s = 0.1
    led = played(taken, "2C")
    assert pixels(screen.show(led)) == pixels(Screen(taken).show(led))


def test_a_pile_that_the_box_cannot_see_flies_once_the_question_is_answered():
    asking = GALLERY["question-2"].scene
    assert Screen(asking, with_seat(RatScrewView(asking.seats, None), 0, piles=2)).painter.moving


@pytest.mark.parametrize(
    "scenes",
    [
        [TWO_SEATS],
        [TWO_SEATS, replace(TWO_SEATS, clock="0:59")],
        [played(TWO_SEATS, "2C"), TWO_SEATS],
        [won(TWO_SEATS, 0), TWO_SEATS],
        [TWO_SEATS, with_seat(TWO_SEATS, 0, wrong_slaps=1)],
        [TWO_SEATS, won(TWO_SEATS, 0), GALLERY["menu"].scene],
        [EIGHT_SEATS, won(EIGHT_SEATS, 7), won(TWO_SEATS, 0)],
    ],
    ids=["first", "clock", "undone card", "undone win", "nothing paid", "menu", "seats leave"],
)
def test_nothing_else_moves(scenes):
    assert not Screen(*scenes).painter.moving


@pytest.mark.parametrize("view", [GALLERY["game-over-2"], WINNERS], ids=["ratscrew", "ratatat"])
def test_winners_are_cheered_once_for_a_few_seconds(view):
    screen = Screen(TWO_SEATS)
    frames = screen.film(view.scene, 0.5)
    assert 2 <= screen.now_s <= 5
    assert pixels(frames[0]) == pixels(frames[-1]) != pixels(frames[3])
    screen.show(GALLERY["menu"].scene)
    assert len(screen.film(view.scene)) == 1
