"""The committed sheet, rendered and decoded by libraries other than the one that drew it."""

from pathlib import Path

import pypdfium2
import pytest
import zxingcpp

from referee.rules.cards import DECK

SHEET = Path(__file__).parents[3] / "hardware" / "card-codes.pdf"
DOTS_PER_MM = 6


@pytest.fixture(scope="module")
def page():
    with pypdfium2.PdfDocument(SHEET) as sheet:
        yield sheet[0]


@pytest.fixture(scope="module")
def codes(page):
    picture = page.render(scale=DOTS_PER_MM * 25.4 / 72, grayscale=True).to_pil()
    return zxingcpp.read_barcodes(picture)


def test_every_card_has_a_code_that_reads_as_its_name(codes):
    assert sorted(code.text for code in codes) == sorted([*map(str, DECK), "JOKER", "JOKER"])


def test_each_code_is_17_mm_wide_and_has_its_own_name_under_it(page, codes):
    points = 72 / 25.4 / DOTS_PER_MM
    text = page.get_textpage()
    for code in codes:
        left, right = code.position.bottom_left, code.position.bottom_right
        assert (right.x - left.x) / DOTS_PER_MM == pytest.approx(16.8, abs=0.4)
        top = page.get_height() - left.y * points
        under = text.get_text_bounded(left.x * points, top - 20, right.x * points, top)
        assert under.strip() == code.text


def test_the_ink_fits_letter_paper_whichever_end_is_cut_off(page):
    from_edge_mm = 297 - 279.4 + 6
    picture = page.render(scale=25.4 / 72, grayscale=True).to_pil()
    _, top, _, bottom = picture.point(lambda grey: 255 - grey).getbbox()
    assert from_edge_mm < top < bottom < 297 - from_edge_mm
