from pathlib import Path
from random import Random

import pytest

from referee.screen.drawing.fonts import BUNDLED, runs
from referee.screen.drawing.typesetting import clean, fit, fitted, width

LINE = "Bob answers the king"


def test_text_is_shrunk_then_wrapped_then_cut():
    full = width(LINE, 40)
    assert fit(LINE, (full, 110), 40, 20) == ([LINE], 40)
    lines, px = fit(LINE, (full - 10, 110), 40, 20)
    assert lines == [LINE]
    assert px < 40
    assert fit(LINE, (full * 2 // 3, 110), 40, 20) == (["Bob answers", "the king"], 40)
    assert fit(LINE, (width("Bob answers…", 20), 30), 40, 20) == (["Bob answers…"], 20)


def test_a_double_name_breaks_at_its_hyphen():
    room = width("Maximiliana-", 20)
    assert fit("Maximiliana-Augustin", (room, 60), 20, 20)[0] == ["Maximiliana-", "Augustin"]


def test_any_text_fits_its_box():
    rng = Random(1)
    for _ in range(100):
        letters = [" ", *(chr(rng.randrange(rng.choice((0x80, 0x700)))) for _ in range(7))]
        text = "".join(rng.choices(letters, k=rng.randrange(61)))
        room, height = rng.randint(40, 300), rng.randint(16, 120)
        lines, px = fit(clean(text), (room, height), 30, 12)
        assert all(width(line, px) <= room for line in lines), text
        assert len(lines) * int(px * 1.3) <= height, text


@pytest.mark.parametrize(
    "text", ["\0", "\ud800", "\u200d", "\u0301", "\u202eAnn", "😀李\U000e0001"]
)
def test_odd_characters_cannot_crash_it(text):
    assert fitted(f"{text} A{text}", (200, 40), 20, 12, (255, 255, 255), 0).get_bounding_rect()


def test_control_characters_are_dropped():
    assert clean("A\0n\x1bn\t\r\n \u202eB") == "Ann B"


@pytest.mark.parametrize(
    ("line", "left_to_right"),
    [
        ("שרה כהן wins", [("שרה כהן", True), (" wins", False)]),
        ("23.4 ms before نور", [("23.4 ms before ", False), ("نور", True)]),
        ("דן: 7 K 7", [("דן", True), (": 7 K 7", False)]),
        ("דן 12", [("12", False), ("דן ", True)]),
    ],
)
def test_right_to_left_names_keep_their_place_and_order(line, left_to_right):
    merged = []
    for run in runs(line):
        if merged and not run.right_to_left and not merged[-1][1]:
            merged[-1] = (merged[-1][0] + run.text, False)
        else:
            merged.append((run.text, run.right_to_left))
    assert merged == left_to_right


def test_arabic_letters_join():
    assert width("ببب", 40) < 0.8 * 3 * width("ب", 40)


def test_another_font_is_used_only_for_the_word_that_needs_it():
    assert {run.path for run in runs("Zoë Даша שרה نور")} == {BUNDLED}
    greek, rest = runs("Σοφία wins")
    assert (greek.text, rest.path) == ("Σοφία", BUNDLED)
    assert greek.path != BUNDLED


@pytest.mark.skipif(
    not any(Path("/usr/share/fonts").rglob("NotoColorEmoji.ttf")), reason="needs that font"
)
@pytest.mark.parametrize("emoji", ["🐱", "❤️", "👍🏽", "🇫🇷", "👩\u200d🚀"])
def test_an_emoji_is_one_coloured_picture_of_the_size_of_the_type(emoji):
    drawn = fitted(emoji, (400, 60), 40, 40, (255, 255, 255), 0)
    assert 40 <= drawn.width <= 55
    colours = {tuple(drawn.get_at((x, 26)))[:3] for x in range(drawn.width)}
    assert any(max(colour) - min(colour) > 80 for colour in colours)
    assert [run.text for run in runs(f"Jo1{emoji}") if run.path == BUNDLED] == ["Jo1"]
