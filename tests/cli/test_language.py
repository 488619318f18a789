"""A translation is begun and kept up to date with one command."""

import re

import pytest
from babel.messages import Catalog

from referee.text.catalogue import load_language
from referee.text.wording import Plural, Text


@pytest.fixture
def wording(monkeypatch):
    (templates := Catalog()).add("Help")
    templates.add(("{count} card", "{count} cards"))
    monkeypatch.setattr("referee.cli.language.extract_templates", lambda: templates)
    return templates


def test_a_translation_is_begun_and_loses_nothing_when_the_wording_changes(
    referee, tmp_path, wording
):
    path = tmp_path / "pl.po"
    assert referee("language", path) == (0, f"{path}: 2 of 2 entries are left to translate\n", "")
    text = path.read_text("utf-8").replace('"Help"\nmsgstr ""', '"Help"\nmsgstr "Pomoc"')
    forms = "{count} karta", "{count} karty", "{count} kart"
    text = re.sub(r'msgstr\[(\d)\] ""', lambda at: f'msgstr[{at[1]}] "{forms[int(at[1])]}"', text)
    path.write_text("\ufeff" + text, encoding="utf-8", newline="\r\n")
    wording.delete("Help")
    wording.add("Hints")

    assert "1 of 2 entries are left" in referee("language", path)[1]
    polish = load_language(path, "pl")
    cards = [polish.words(Plural("{count} card", "{count} cards", n)) for n in (1, 3, 5)]
    assert (cards, polish.words(Text("Hints"))) == (["1 karta", "3 karty", "5 kart"], "Hints")
    assert '#~ msgstr "Pomoc"' in path.read_text("utf-8")
    assert [each.name for each in tmp_path.iterdir()] == ["pl.po"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("italian.po", None, "by its language's code"),
        ("it.txt", None, "by its language's code"),
        ("absent/it.po", None, "cannot be written"),
        ("it.po", "ciao = hello\n", "it.po: "),
    ],
)
def test_a_wrong_file_is_refused_and_left_alone(refusal, tmp_path, wording, name, content, cause):
    if content:
        (tmp_path / name).write_text(content)
    assert cause in refusal("language", tmp_path / name)
    assert [each.read_text() for each in tmp_path.iterdir()] == ([content] if content else [])
