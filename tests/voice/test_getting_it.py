"""`referee voice` and `referee check`, with a folder in place of the model's home."""

import re
from hashlib import sha256

import pytest

from referee.check.voice import check_voice
from referee.messages.check import Verdict
from referee.voice import fetch


@pytest.fixture
def published(folder, tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    (model := home / folder.model.name).write_bytes(content := b"x" * 2_000_000)
    download = fetch.Download(model.name, len(content), sha256(content).hexdigest())
    monkeypatch.setattr(fetch, "HOME", home.as_uri())
    monkeypatch.setattr(fetch, "DOWNLOADS", [download])
    return model


def test_one_command_mends_the_model_and_renders_what_is_missing(referee, folder, published):
    folder.clip("7.").unlink()
    status, out, err = referee("voice", "--data", folder.path.parent)
    assert (status, out) == (0, f"The voice is ready, in {folder.path}\n")
    assert err.splitlines() == [
        *(f"Fetching the voice: {percent}%" for percent in range(0, 101, 20)),
        "Rendering its phrases: 100%",
    ]
    assert folder.model.read_bytes() == published.read_bytes()
    assert folder.clip("7.").is_file()
    assert [finding.verdict for finding in check_voice(folder.path.parent)] == [Verdict.OK]


def test_damaged_clips_are_noticed_and_rendered_again(referee, folder, published):
    whole = folder.clip("7.").read_bytes()
    damaged = {
        "1.": b"",
        "2.": whole[:2],
        "3.": whole[:4],
        "4.": whole[:-1],
        "5.": bytes(len(whole)),
        "6.": bytes(4),
    }
    for text, content in damaged.items():
        folder.clip(text).write_bytes(content)
    assert "6 phrases are not ready" in next(check_voice(folder.path.parent)).text
    assert referee("voice", "--data", folder.path.parent)[0] == 0
    assert min(len(folder.samples(text)) for text in damaged) > 1000
    assert folder.clip("7.").read_bytes() == whole


def test_the_model_comes_from_a_commit_that_cannot_change():
    assert re.search(r"/resolve/[0-9a-f]{40}/", fetch.HOME)


@pytest.mark.parametrize(("arrives", "words"), [(b"x", "not the voice"), (None, "the network")])
def test_a_failed_fetch_names_its_cause_and_leaves_nothing(
    refusal, folder, published, monkeypatch, arrives, words
):
    monkeypatch.setattr("referee.cli.progress.Progress.show", lambda *_: None)
    published.write_bytes(arrives) if arrives else published.unlink()
    folder.model.unlink()
    assert words in refusal("voice", "--data", folder.path.parent)
    assert {path.suffix for path in folder.path.iterdir()} == {".raw"}


def test_without_the_engine_both_commands_name_the_extra(refusal, folder, monkeypatch):
    monkeypatch.setattr("referee.voice.folder.find_spec", lambda _: None)
    assert "`voice` extra" in refusal("voice", "--data", folder.path.parent)
    (finding,) = check_voice(folder.path.parent)
    assert (finding.verdict, "`voice` extra" in finding.text) == (Verdict.NOTE, True)


def test_an_engine_that_fails_is_a_fault(folder):
    folder.model.write_text("damaged")
    (finding,) = check_voice(folder.path.parent)
    assert (finding.verdict, finding.remedy) == (Verdict.FAULT, "run `referee voice`")
