"""The translations that come with the box are whole, up to date, and fit on the screen."""

from functools import cache

import pytest

from referee.messages.spelling import key_letters
from referee.text.catalogue import forms_of, placeholders, read_catalog
from referee.text.installed import SHIPPED, read_language
from referee.text.templates import extract_templates, untranslated
from tests.screen import figure_samples, gallery
from tests.screen.cuts import SHIPPED_CODES, cut_by_translation
from tests.text.recognising import as_wording

NAMES = {*gallery.NAMES, *figure_samples.NAMES, "Cy", "Di", "Ed", "Flo", "Grandpa", "referee"}


def entries(catalog):
    return {(message.context, forms_of(message.id)) for message in catalog if message.id}


@cache
def source_entries():
    return entries(extract_templates())


@cache
def worded_gallery():
    stale = set()
    return [as_wording(view, NAMES, stale) for view in gallery.GALLERY.values()], stale


@pytest.fixture(scope="module", params=SHIPPED_CODES)
def catalog(request):
    return read_catalog(SHIPPED / f"{request.param}.po", request.param)


def test_these_languages_come_with_the_box():
    assert SHIPPED_CODES == ["de", "es", "fr"]


def test_no_entry_is_missing_or_stale(catalog):
    """After a change of wording, run `make languages` and translate what it adds."""
    assert entries(catalog) == source_entries()
    assert [message.id for message in untranslated(catalog)] == []
    assert list(catalog.obsolete) == []


def test_no_value_is_lost(catalog):
    for message in filter(lambda each: each.id, catalog):
        wanted = {name for form in forms_of(message.id) for name, _ in placeholders(form)}
        for place, form in enumerate(forms_of(message.string)):
            spelt_out = {"count"} if message.pluralizable and place == 0 else set()  # "one card"
            assert wanted - spelt_out <= {name for name, _ in placeholders(form)}, form


@pytest.mark.parametrize(("code", "name"), [("es", "Íñigo"), ("de", "Süßkönig"), ("fr", "Zoë")])
def test_the_keypad_has_the_language_s_letters(code, name):
    assert set(name.lower()) <= set("".join(key_letters(read_language(code)).values()))


def test_the_gallery_holds_only_what_the_box_can_say():
    assert worded_gallery()[1] == set()


@pytest.mark.parametrize("size", [(800, 480), (1920, 1080)])
def test_nothing_in_the_gallery_is_cut_off(size, monkeypatch):
    assert cut_by_translation(worded_gallery()[0], size, monkeypatch) == []
