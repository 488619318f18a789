"""Which languages there are, and which one a box starts in."""

import pytest

from referee.app.alphabet import Alphabet
from referee.config import parse_config
from referee.errors import RefereeError
from referee.messages.outputs import UseLanguage
from referee.text import installed
from referee.text.installed import language_codes, language_for, system_language
from referee.text.language import ENGLISH, english
from referee.text.wording import LanguageName, Text

GREEK = """\
msgid "Help"
msgstr "Βοήθεια"

msgctxt "the small letters that key 2 spells"
msgid "abc"
msgstr "αβγ"
"""


@pytest.fixture
def own():
    """The folder for the owner's own languages."""
    (folder := installed.owners_folders()[-1]).mkdir(parents=True)
    yield folder
    language_for.cache_clear()


def told(code):
    alphabet = Alphabet()
    alphabet.take(UseLanguage(code))
    spelling, status = alphabet.collect(0).inputs
    alphabet.close()
    return spelling.letters, status.problem


@pytest.mark.parametrize("name", ["el.po", "EL.PO"])
def test_a_file_is_all_that_a_new_language_needs(own, name):
    (own / name).write_text(GREEK, encoding="utf-8")
    assert "el" in language_codes()
    assert parse_config('language = "el"').language == "el"
    assert language_for("el").words(Text("Help")) == "Βοήθεια"
    assert english(LanguageName("el")) == "Ελληνικά"
    letters, problem = told("el")
    assert (letters["2"], letters["3"], problem) == ("αβγ", "def", None)


def test_a_faulty_file_is_named_and_leaves_the_box_in_english(own):
    (own / "el.po").write_text('msgid "{name} wins"\nmsgstr "{όνομα}"\n', encoding="utf-8")
    assert language_for("el") is ENGLISH
    assert f"{own / 'el.po'}: the braces in" in english(told("el")[1])


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({}, "en"),
        ({"LANG": "C.UTF-8"}, "en"),
        ({"LANG": "el_GR.UTF-8"}, "el"),
        ({"LANG": "el_CY.UTF-8"}, "el_CY"),
        ({"LANG": "el_GR@euro"}, "el"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
        ({"LANG": "el_GR.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "ja:el:en"}, "el"),
    ],
)
def test_the_default_follows_the_locale(own, monkeypatch, variables, code):
    for name in "el.po", "el-cy.po":
        (own / name).touch()
    for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
        monkeypatch.setenv(name, variables.get(name, ""))
    assert system_language() == code


def test_the_configuration_takes_a_locale_and_refuses_what_is_not_installed(own):
    (own / "el.po").touch()
    assert parse_config('language = "EL-gr"').language == "el"
    with pytest.raises(RefereeError, match=r"language.*klingon.*\bel\b"):
        parse_config('language = "klingon"')
