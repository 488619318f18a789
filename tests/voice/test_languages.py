"""`referee voice --model`, and how the voice follows the table's language."""

import json
from types import SimpleNamespace

import pytest

from referee.check.voice import check_voice
from referee.messages.outputs import UseLanguage
from referee.messages.speech import Phrase, ReadOut, Verbosity, named
from referee.messages.views import Badge
from referee.text.installed import language_for
from referee.voice.folder import VoiceFolder
from referee.voice.texts import phrasebook
from tests.voice.listening import read_by_piper
from tests.waiting import until

CATALOGUE = """
msgid "{name} wins the game!"
msgstr "¡{name} gana la partida!"

msgid "Seat {number}."
msgstr "Asiento {number}."

"""
WINS = Phrase.WINS(name=named(Badge(2, "李")))


@pytest.fixture
def galician(folder, tmp_path, monkeypatch):
    """A language of the owner's, and the file of a voice for it."""
    (tmp_path / "gl.po").write_text(CATALOGUE, encoding="utf-8")
    monkeypatch.setattr("referee.text.installed.owners_folders", lambda: (tmp_path,))
    (model := tmp_path / "gl_ES-any-medium.onnx").write_text("another model")
    (config := tmp_path / f"{model.name}.json").write_text('{"language": {"code": "gl_ES"}}')
    yield SimpleNamespace(model=model, config=config, command=("voice", "--data", tmp_path))
    language_for.cache_clear()
    phrasebook.cache_clear()


def test_with_no_voice_for_the_language_it_says_names_only_and_why(folder, listen, galician):
    box = listen(verbosity=Verbosity.SCREENS)
    box.voice.take(UseLanguage("gl"))
    box.voice.take(ReadOut((Phrase.UNDONE(),)))
    box.say(Badge(1, "李"), Badge(2, "李"), WINS, headline=True, waits=True)
    assert box.played == [b"Seat 1. Seat 2. Seat 2. "]
    assert until(lambda: box.problems) == ["No voice for this language, so only names are said"]


def test_an_installed_voice_speaks_whole_phrases_in_its_language_alone(
    referee, folder, listen, galician, tmp_path, monkeypatch
):
    monkeypatch.setattr("referee.voice.texts.Phrase", [Phrase.WINS])  # each takes time to render
    monkeypatch.setattr("referee.voice.texts._READY_NUMBERS", ())
    phrasebook.cache_clear()
    status, out, _ = referee(*galician.command, "--model", galician.model)
    assert (status, out) == (0, f"The voice for gl is ready, in {folder.path / 'gl'}\n")
    galician.model.unlink()
    (own,) = VoiceFolder.installed(tmp_path)
    rendered = {text for *_, text in read_by_piper(own)}
    assert {"Asiento 2.", "gana la partida!"} <= rendered
    assert not rendered & {"Seat 2.", "wins the game!", "¡"}
    assert [finding.verdict for finding in check_voice(tmp_path)] == ["ok", "ok"]

    for text in "Asiento 2.", "gana la partida!":
        own.keep_clip(text, f"{text} ".encode())
    box = listen()
    box.voice.take(UseLanguage("gl"))
    assert box.say(WINS) == b"Asiento 2. gana la partida! "
    box.voice.take(UseLanguage("en"))
    assert box.say(WINS) == b"Seat 2. wins the game! "
    assert box.problems == []


def test_a_running_box_takes_up_a_new_voice_which_replaces_the_last(
    referee, folder, listen, galician, tmp_path, monkeypatch
):
    monkeypatch.setattr("referee.voice.install.phrasebook", lambda _: ["Seat 2."])
    galician.config.write_text(json.dumps({"espeak": {"voice": "en-gb"}}))
    box = listen()
    for content in "one model", "another":
        galician.model.write_text(content)
        assert referee(*galician.command, "--model", galician.config)[0] == 0
    (own,) = VoiceFolder.installed(tmp_path)
    assert (own.code, own.model.read_text()) == ("en", "another")
    box.say(Badge(2, "李"))
    assert box.say(Badge(2, "李")) == own.samples("Seat 2.") != folder.samples("Seat 2.")


@pytest.mark.parametrize(
    ("file", "content", "words"),
    [
        ("model", None, "cannot be read (No such file"),
        ("model", "damaged", "Piper cannot load this voice; fetch it again"),
        ("config", None, "with its .onnx.json file beside it"),
        ("config", "<html>", "does not describe a voice"),
        ("config", "[]", "does not describe a voice"),
        ("config", '{"language": {"code": "../xx"}}', "add that language first"),
    ],
)
def test_a_bad_voice_is_refused_in_a_sentence_and_the_last_one_stays(
    refusal, folder, galician, file, content, words
):
    (last := folder.path / "gl" / "last.onnx").parent.mkdir()
    last.write_text("a model")
    path = getattr(galician, file)
    path.write_text(content) if content else path.unlink()
    before = set(folder.path.rglob("*"))
    said = refusal(*galician.command, "--model", galician.model)
    assert words in said
    assert "Protobuf" not in said
    assert set(folder.path.rglob("*")) == before
