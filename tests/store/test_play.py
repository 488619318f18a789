"""What the real process shows first, given what was stored."""

from contextlib import closing

import pytest

from referee.store.tape.file import TapeFile
from referee.text.language import english
from tests.store.night import Night
from tests.store.watched_box import watched


@pytest.mark.parametrize(
    ("command", "first"),
    [
        ("", "MenuView"),
        ("play ratatat --players Ann,Bob", "MenuView"),
        ("play ratatat --players Ann,Cy", "RatATatView"),
        ("play ratscrew --players Ann,Bob", "RatScrewView"),
    ],
)
def test_play_offers_the_unfinished_game_only_if_it_may_be_the_one_meant(
    data, tmp_path, command, first
):
    with Night(data) as night:
        night.score("7#")
    (config := tmp_path / "referee.toml").write_text('[buttons]\nbackend = "keyboard"')
    with watched(*command.split(), "--config", config, "--data", data) as box:
        scene = box.until(bool)
    assert type(scene).__name__ == first
    assert first != "MenuView" or english(scene.title) == "A game is not finished"


def test_the_tape_file_of_a_game_carried_on_is_whole(data, tmp_path, referee):
    with Night(data) as night:
        night.score("7#")
    with Night(data) as night, closing(TapeFile(tmp_path / "tape")) as file:
        night.keys("# 3#")
        for output in night.outputs:
            file.take(output)
    assert (tmp_path / "tape").read_text() == referee("history", 1, "--tape", "--data", data)[1]
