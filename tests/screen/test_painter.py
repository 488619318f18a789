import itertools
import random
from dataclasses import replace

import pytest

from referee.messages import views
from referee.messages.keys import KeyDevice
from referee.messages.views import Badge, Hint, MenuView, SeatView, View
from referee.runtime.sdl import pygame
from referee.screen.drawing.canvas import Canvas
from referee.screen.drawing.theme import AMBER, GOLD, seat_colours
from referee.screen.scenes.painter import SCENES, Painter
from referee.text.wording import Joined, Text
from tests.screen.gallery import EIGHT_SEATS, GALLERY, TWO_SEATS, camera_frame, cards, picture

SMALL = (800, 480)


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def differing(one, other):
    """A mask of the pixels that differ."""
    mask = pygame.mask.from_threshold(one, (0, 0, 0), (1, 1, 1, 255), other)
    mask.invert()
    return mask


class Drawn:
    """What a view puts where, noted as it passes through the real canvas."""

    def __init__(self, view, size=SMALL, painter=None):
        self.texts, self.cards, self.panels = [], [], []
        text, card, index, panel = Canvas.text, Canvas.card, Canvas.card_index, Canvas.panel

        def note_text(canvas, region, words, *args, **kwargs):
            taken = text(canvas, region, words, *args, **kwargs)
            if words:
                self.texts.append((canvas.language.words(words), canvas.rect(taken)))
            return taken

        def note_card(draw):
            return lambda c, region, face: (
                self.cards.append((face, c.rect(region))),
                draw(c, region, face),
            )

        def note_panel(canvas, region, colour, *args, **kwargs):
            self.panels.append((colour, canvas.rect(region)))
            panel(canvas, region, colour, *args, **kwargs)

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Canvas, "text", note_text)
            patch.setattr(Canvas, "card", note_card(card))
            patch.setattr(Canvas, "card_index", note_card(index))
            patch.setattr(Canvas, "panel", note_panel)
            self.surface = picture(view, size, painter)
        self.words = [words for words, _ in self.texts]

    def assert_tidy(self):
        """All text is on the screen, clear of other text and of cards, give or take a pixel."""
        screen = self.surface.get_rect()
        texts = [(words, rect.inflate(-2, -2)) for words, rect in self.texts]
        for words, rect in texts:
            assert rect.h > 0, words
            assert screen.contains(rect), words
            assert rect.collidelist([spot for _, spot in self.cards]) < 0, words
        for (one, here), (other, there) in itertools.combinations(texts, 2):
            assert not here.colliderect(there), (one, other)


def test_every_scene_has_a_painter_and_a_sample():
    scenes = {
        kind
        for kind in vars(views).values()
        if isinstance(kind, type) and views.SceneView in kind.__bases__
    }
    assert scenes <= set(SCENES) & {type(view.scene) for view in GALLERY.values()}


@pytest.mark.parametrize("size", [SMALL, (1024, 768), (1280, 720)], ids=str)
@pytest.mark.parametrize("name", GALLERY)
def test_text_keeps_clear_of_everything(name, size):
    Drawn(GALLERY[name], size).assert_tidy()


@pytest.mark.parametrize("size", [(1920, 1200), (3840, 2160)], ids=str)
def test_a_full_table_on_a_large_screen(size):
    Drawn(GALLERY["table-8"], size).assert_tidy()


def rewritten(value, text):
    """The view with every name and sentence replaced."""
    if isinstance(value, Text | Joined):
        return text
    if isinstance(value, tuple) and not hasattr(value, "rank"):
        return tuple(rewritten(item, text) for item in value)
    if hasattr(value, "__dataclass_fields__"):
        names = set(value.__dataclass_fields__) - {"key", "keys", "slap_key", "device"}
        return replace(value, **{name: rewritten(getattr(value, name), text) for name in names})
    return text if isinstance(value, str) else value


@pytest.mark.parametrize("name", GALLERY)
def test_overlong_text_keeps_clear_too(name):
    Drawn(rewritten(GALLERY[name], "WWWWWWWWWWWWWWWWWWWW\0 wins\nthe pile " * 3)).assert_tidy()


@pytest.mark.parametrize("size", [(1, 1), (40, 300), (200, 30)], ids=str)
def test_a_window_dragged_tiny_is_still_painted(size):
    painter = Painter(camera_frame)
    for view in GALLERY.values():
        assert picture(view, size, painter).get_at((0, 0)) != pygame.Color("black")


def test_a_pattern_changes_nothing_but_the_card_that_makes_it():
    plain, sandwich = (
        Drawn(View(replace(TWO_SEATS, top=cards(top))))
        for top in ("2C 5D 7H KS 8C", "2C 5D 7H KS 7C")
    )
    top_card = dict(sandwich.cards[:5])[cards("7C")[0]]
    changed = differing(plain.surface, sandwich.surface).get_bounding_rects()
    assert changed
    assert all(top_card.contains(rect) for rect in changed)


@pytest.mark.parametrize("name", ["ended-8", "ended-ratatat-many"])
def test_a_full_tables_results_are_as_large_as_those_of_four_players(name):
    def height(sample):
        return next(rect.h for words, rect in Drawn(GALLERY[sample]).texts if words == "Bob")

    assert height(name) >= height("ended-4")


def test_the_top_card_lands_in_one_place_however_deep_the_pile():
    spots = set()
    for top in ("QS", "9H QS", "3C 10D 5S 9H QS"):
        drawn = Drawn(View(replace(TWO_SEATS, top=cards(top))))
        spots.add(tuple(dict(drawn.cards)[cards("QS")[0]]))
    assert len(spots) == 1


@pytest.mark.parametrize("count", [1, 3, 7])
def test_notices_hide_no_card(count):
    notices = tuple(f"Button {n} is stuck" for n in range(count))
    drawn = Drawn(View(EIGHT_SEATS, notices=notices))
    drawn.assert_tidy()
    assert set(notices) <= set(drawn.words)
    assert {card for card, _ in drawn.cards} == {*EIGHT_SEATS.top, EIGHT_SEATS.bottom}
    assert dict(drawn.panels)[AMBER].collidelist([spot for _, spot in drawn.cards]) < 0


@pytest.mark.parametrize("count", range(2, 9))
def test_every_seat_shows_its_number_name_count_and_colour(count):
    seats = tuple(SeatView(Badge(n, f"Player {n}"), 20 + n) for n in range(1, count + 1))
    drawn = Drawn(View(replace(TWO_SEATS, seats=seats, banner=None)))
    drawn.assert_tidy()
    for n in range(1, count + 1):
        assert {str(n), f"Player {n}", str(20 + n)} <= set(drawn.words)
        assert seat_colours(n)[0] in dict(drawn.panels)


def test_an_unknown_count_is_a_tally():
    words = Drawn(GALLERY["table-unknown"]).words
    assert {"3 races won", "2 wrong"} <= set(words)
    assert "cards" not in words


@pytest.mark.parametrize(
    ("device", "caps"),
    [
        (KeyDevice.KEYPAD, ["0–9", "A–C", "#"]),
        (KeyDevice.KEYBOARD, ["0–9", "A–C", "Enter"]),
        (KeyDevice.NUMPAD, ["0–9", "/", "-", "+", "Enter"]),
    ],
)
def test_keys_are_labelled_as_the_device_labels_them(device, caps):
    view = View(MenuView(""), (Hint("0-9 A-C #", "choose"),), device=device)
    assert Drawn(view).words == [*caps, "choose"]


def test_the_camera_frame_is_that_of_the_slap_and_may_be_missing():
    asked = []
    view = GALLERY["question-camera"]
    without = picture(view, SMALL, Painter(asked.append))
    assert asked == [1_000]
    assert pixels(without) == pixels(picture(view, SMALL, Painter()))
    assert pixels(without) != pixels(picture(view, SMALL))


def test_repainting_only_the_changes_gives_the_same_picture():
    views = list(GALLERY.values())
    fresh = [pixels(picture(view, SMALL)) for view in views]
    rng = random.Random(2)
    painter, surface = (
        Painter(camera_frame, itertools.count(step=60).__next__),
        pygame.Surface(SMALL, depth=32),
    )
    for step in range(120):
        index = rng.randrange(len(views))
        if step % 10 == 9:
            surface.fill("black")
        painter.draw(surface, views[index])
        if painter.moving:
            painter.draw(surface, views[index])
        assert pixels(surface) == fresh[index]


def test_one_painter_follows_a_change_of_size_or_depth():
    painter, view = Painter(), GALLERY["table-2"]
    picture(view, (1024, 768), painter)
    assert pixels(picture(view, SMALL, painter)) == pixels(picture(view, SMALL))
    shallow = pygame.Surface(SMALL, depth=16)
    painter.draw(shallow, view)
    expected = pygame.transform.average_color(picture(view, SMALL))[:3]
    assert pygame.transform.average_color(shallow)[:3] == pytest.approx(expected, abs=8)


def colours_along(drawn, lane):
    """The shares of the course at which this lane's bar shows its player's colour."""
    colour = seat_colours(lane.badge.number)[0]
    bar = max((rect for fill, rect in drawn.panels if fill == colour), key=lambda rect: rect.w)
    length = bar.w / lane.pressed
    row = (drawn.surface.get_at((bar.x + x, bar.centery))[:3] for x in range(round(length)))
    return [x / length for x, pixel in enumerate(row) if pixel == colour], bar.x, length


def test_a_photo_finish_is_to_one_scale_with_the_handicap_hatched():
    drawn = Drawn(GALLERY["photo-2"])
    bob, ann = GALLERY["photo-2"].scene.lanes
    (_, *course), (shares, *same) = colours_along(drawn, bob), colours_along(drawn, ann)
    assert course == pytest.approx(same, abs=2)
    start, length = course
    handicap = [share for share in shares if share > ann.pressed]
    assert 0.15 < len(handicap) / length / (ann.counted - ann.pressed) < 0.6
    assert max(handicap) <= ann.counted
    finish = dict(drawn.texts)["finish"].centerx
    assert finish == pytest.approx(start + length * bob.counted, abs=2)


def test_the_camera_view_shades_only_what_is_outside_the_area_and_flags_doubt():
    drawn = Drawn(GALLERY["camera"])
    area = next(rect for fill, rect in drawn.panels if fill == GOLD)
    table = camera_frame(0).get_at((0, 0))
    assert drawn.surface.get_at((area.x + 9, area.y + 9)).r == pytest.approx(table.r, abs=4)
    for y in range(area.top - 9, area.bottom + 9):
        assert drawn.surface.get_at((area.x - 9, y)).r < 0.6 * table.r
    assert {"7H", "KS?", "Recording games"} <= set(drawn.words)


def test_a_list_lines_figures_up_on_the_right_and_words_on_the_left():
    figures, words = (dict(Drawn(GALLERY[name]).texts) for name in ("list-2", "list-words"))
    assert figures["+150 ms"].right == figures["–"].right
    assert words["Rat Screw"].left == words["Rat-a-Tat Cat"].left
