import subprocess
import sys

import pytest
from babel.messages.pofile import write_po

from referee.errors import RefereeError
from referee.text.catalogue import load_language
from referee.text.templates import extract_templates
from referee.text.wording import Plural, Term, Text
from tests.waiting import PATIENCE_S

CARDS = Plural("{count} card", "{count} cards")
FRENCH = r"""
msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n > 1);\n"

msgid "{count} card"
msgid_plural "{count} cards"
msgstr[0] "{count} carte"
msgstr[1] "{count} cartes"

msgctxt "a card"
msgid "back"
msgstr "côté pile"

msgid "back"
msgstr ""

#, fuzzy
msgid "Help"
msgstr "Aïe"
"""


def loaded(folder, code, text, encoding="utf-8"):
    (path := folder / f"{code}.po").write_bytes(text.encode(encoding))
    return load_language(path, code)


@pytest.mark.parametrize("text", [FRENCH, "\ufeff" + FRENCH.lstrip().replace("\n", "\r\n")])
def test_a_po_file_gives_the_words_plurals_and_numbers_of_its_language(tmp_path, text):
    french = loaded(tmp_path, "fr", text)
    counted = [french.words(CARDS.given(count=count)) for count in (0, 1, 1.5, 2, 2.5)]
    assert counted == ["0 carte", "1 carte", "1,5 carte", "2 cartes", "2,5 cartes"]
    others = Term("a card", "back"), Text("back"), Text("Help"), Text("Absent")
    assert list(map(french.words, others)) == ["côté pile", "back", "Help", "Absent"]


def test_a_language_may_have_three_plural_forms(tmp_path):
    entry = 'msgid "{count} card"\nmsgid_plural "{count} cards"\n'
    forms = 'msgstr[0] "karta"\nmsgstr[1] "{count} karty"\nmsgstr[2] "{count} kart"\n'
    polish = loaded(tmp_path, "pl", entry + forms)
    counted = [polish.words(CARDS.given(count=count)) for count in (1, 2, 5, 12, 22)]
    assert counted == ["karta", "2 karty", "5 kart", "12 kart", "22 karty"]


def test_a_plural_with_a_single_translation_is_english_where_it_lacks_a_form(tmp_path):
    german = loaded(tmp_path, "de", 'msgid "{count} card"\nmsgstr "{count} Karte"')
    assert [german.words(CARDS.given(count=count)) for count in (1, 2)] == ["1 Karte", "2 cards"]


@pytest.mark.parametrize("translation", ["{nombre} gana", "{name gana", "{name:d} gana", "{} gana"])
def test_a_translation_that_could_not_be_filled_in_is_refused_by_name(tmp_path, translation):
    with pytest.raises(RefereeError, match=r"es\.po: the braces in .* gana.* '{name} wins'"):
        loaded(tmp_path, "es", f'msgid "{{name}} wins"\nmsgstr "{translation}"')


def test_a_file_that_is_missing_or_is_no_catalogue_is_named(tmp_path):
    with pytest.raises(RefereeError, match=r"de\.po: cannot be read"):
        load_language(tmp_path / "de.po", "de")
    with pytest.raises(RefereeError, match=r"fr\.po: .*utf-8"):
        loaded(tmp_path, "fr", FRENCH, "latin-1")
    with pytest.raises(RefereeError, match=r"es\.po: "):
        loaded(tmp_path, "es", "hola = hello\n")


def test_templates_are_extracted_however_deeply_they_are_nested(tmp_path):
    (tmp_path / "scene.py").write_text(
        'Text("{a} and {b}", a=joined(", ", [Term("a card", "back")]), b="Bob")\n'
        'Plural("one pile", "piles", len(piles), of=first(Text("mine")))\n'
    )
    assert {(message.context, message.id) for message in extract_templates(tmp_path)} == {
        (None, ""),  # the header
        (None, "{a} and {b}"),
        ("a card", "back"),
        (None, ("one pile", "piles")),
        (None, "mine"),
    }


def test_an_untranslated_template_is_a_language_with_no_translations(tmp_path):
    (tmp_path / "scene.py").write_text('Text("back"), Plural("card", "cards")')
    with (tmp_path / "de.po").open("wb") as file:
        write_po(file, extract_templates(tmp_path))
    german = load_language(tmp_path / "de.po", "de")
    assert (german.translations, german.decimal_point) == ({}, ",")


def test_english_does_not_import_babel():
    program = (
        "import sys, referee.cli.play, referee.app.box, referee.screen.process.loop;"
        "sys.exit('babel' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True, timeout=PATIENCE_S)
