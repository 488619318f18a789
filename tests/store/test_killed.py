"""SIGKILL at seeded moments. `KILLS=200 pytest tests/store/test_killed.py` is the long run."""

import os
from functools import partial
from random import Random
from shutil import rmtree

import pytest

from referee.messages.views import MenuView, RatATatView, RatScrewView
from referee.store.database.files import reading
from referee.store.database.history import cut_off
from referee.text.language import english
from tests.store.watched_box import watched

KILLS = int(os.environ.get("KILLS", "6"))


@pytest.fixture
def box(tmp_path, data):
    (config := tmp_path / "referee.toml").write_text(
        '[screen]\nsize = [320, 240]\n[buttons]\nbackend = "keyboard"\n'
        "[ratatat]\nrounds = 99999\n[ratscrew]\ndecks = 4\nstrikes = 99\n"
    )
    return lambda *arguments: watched(*arguments, "--config", config, "--data", data)


def carried_on(running, kind):
    """The same command as before offers the game, and one key takes it up."""
    if isinstance(first := running.until(bool), MenuView):
        running.type("#")
        return running.until(lambda scene: isinstance(scene, kind))
    return first


def stored_events(data):
    with reading(data) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("SELECT count(*) FROM games").fetchone()[0] <= 1
        game = cut_off(database)
    return game.events if game else ()


def hands_on(scene):
    last = scene.sheet.rows[-1]
    return 2 * (last.number - 1) + sum(score is not None for score in last.scores)


def saved_more_than(hands, scene):
    return hands_on(scene) > hands and english(scene.sheet.aside) == "saved"


def keys_for(hands, before):
    """The keys for these hands of a two-player game, which close each round that they fill."""
    return "".join(
        "".join(map(str, cards)) + ("#" if count % 2 == 0 else "")
        for count, cards in enumerate(hands, before + 1)
    )


def test_no_score_that_was_shown_as_saved_is_lost(box, data):
    chance, stored = Random(1), []
    for _ in range(KILLS):
        keyed = [tuple(chance.choices(range(10), k=4)) for _ in range(chance.randint(2, 9))]
        with box("play", "ratatat", "--players", "Ann,Bob") as running:
            scene = carried_on(running, RatATatView)
            assert hands_on(scene) == len(stored)
            if all(scene.sheet.rows[-1].scores):
                running.type("b#")  # any other key lets a second # count at once
            running.type(keys_for(keyed[:1], len(stored)))
            running.until(partial(saved_more_than, len(stored)))
            before = running.typed
            running.type(keys_for(keyed[1:], len(stored) + 1))
            running.until_heard(chance.randint(before, running.typed))
        sheets = [scene for scene in running.shown if isinstance(scene, RatATatView)]
        confirmed = max(
            hands_on(scene) for scene in sheets if english(scene.sheet.aside) == "saved"
        )
        entered = [*stored, *keyed]
        stored = [event.cards for event in stored_events(data) if hasattr(event, "cards")]
        assert confirmed <= len(stored)
        assert stored == entered[: len(stored)]


def table_in(scene):
    return [seat.count for seat in scene.seats], scene.top, scene.pile_size


def test_rat_screw_comes_back_as_it_was_last_saved_or_later(box, data):
    chance, recent = Random(2), None
    for kill in range(KILLS):
        if kill % 8 == 0:  # a new deal, before the last one can be won
            rmtree(data, ignore_errors=True)
            recent = None
        with box("play", "ratscrew", "--players", "Ann,Bob", "--seed", kill) as running:
            scene = carried_on(running, RatScrewView)
            assert recent is None or table_in(scene) in recent
            running.type("".join(chance.choices("1111qp", k=chance.randint(1, 5))))
            running.until_heard(running.typed, saved=kill % 4 == 0)
        moments = [moment for moment in running.moments if isinstance(moment.scene, RatScrewView)]
        last_saved = max((at for at, moment in enumerate(moments) if moment.saved), default=0)
        recent = [table_in(moment.scene) for moment in moments[last_saved:]]
        stored_events(data)
