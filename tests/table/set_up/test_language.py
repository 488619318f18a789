"""Choosing a language, and spelling its names."""

from dataclasses import replace

import pytest

from referee.messages.inputs import KeysSpell, Typed
from referee.messages.outputs import UseLanguage
from referee.table.shared.names import NameEntry
from tests.table.evening import WIRED, Evening

HAS = replace(WIRED, languages=("en", "de", "es", "fr"))


def changes(evening):
    return [output.code for output in evening.outputs if isinstance(output, UseLanguage)]


@pytest.mark.parametrize("way", [(), ("Set-up",)])
def test_a_language_is_chosen_without_reading_any_other(way):
    evening = Evening(HAS)
    evening.choose(*way)
    assert (evening.scene.items[-1].key, evening.scene.items[-1].value) == ("9", "EN DE ES FR")
    evening.keys("9")
    names = [item.label for item in evening.scene.items]
    assert names == ["English", "Deutsch", "Español", "Français"]
    evening.keys("3")
    assert (evening.view.language, evening.stage.settings.language) == ("es", "es")
    assert changes(evening) == ["es"]


@pytest.mark.parametrize(("chosen", "used"), [(None, "de"), ("en", "en"), ("since_deleted", "de")])
def test_a_chosen_language_beats_the_systems(chosen, used):
    evening = Evening(replace(HAS, system_language="de"), language=chosen)
    evening.stage.remember()
    evening.wait(1)
    assert evening.view.language == used
    assert changes(evening) == ([] if used == "en" else [used])


@pytest.fixture
def spelling():
    evening = Evening(HAS)
    evening.names = []
    evening.stage.open(NameEntry(evening.stage, "", (), evening.names.append))
    return evening


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("9999 666 33 CCC", "Zoë"),
        ("444 C 66 C 444 A 4 666", "Íñigo"),
        ("444 CCCCC 777 33 6", "İrem"),
        ("4 777 666 7777 C", "Groß"),
        ("66 CCCC", "N"),
        ("C 2 22 C", "Ç"),
    ],
)
def test_any_language_can_put_accents_on_a_name(spelling, keys, name):
    spelling.keys(keys + "#")
    assert spelling.names == [name]


@pytest.mark.parametrize(
    ("letters", "keys", "name"), [("mnoñó", "6666 A 66666", "Ñó"), ("ნი", "6 A 66 B", "ნი")]
)
def test_the_keys_spell_the_languages_own_letters(spelling, letters, keys, name):
    spelling.hear(KeysSpell(spelling.us, {**spelling.stage.key_letters, "6": letters}))
    assert ("6", letters) in [(hint.keys, hint.does) for hint in spelling.scene.legend]
    spelling.keys(keys + "#")
    assert spelling.names == [name]


@pytest.mark.parametrize("name", ["ნინო", "van der Berg", "McDonald", "Jean-luc", "ßen"])
def test_a_typed_name_is_kept_as_it_was_typed(spelling, name):
    for letter in name:
        spelling.hear(Typed(spelling.us, letter))
    spelling.keys("#")
    assert spelling.names == [name]
