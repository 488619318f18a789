"""The page of games, as an HTML parser reads it."""

from html.parser import HTMLParser

import pytest

from referee.stick import page
from referee.stick.graphs import Line, line_graph
from referee.store.database import files
from referee.text.language import ENGLISH, Language
from tests.stick.family import GAMES
from tests.store.night import Night

AWKWARD = "<script>x</script>", '"><img src=x>', "&amp; </style>", "{name}", "שרה"


class Read(HTMLParser):
    def __init__(self, data, language=ENGLISH):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        with files.reading(data) as database:
            self.feed(page.history_page(database, language).decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, text):
        self.texts.append(text)


@pytest.mark.parametrize("name", AWKWARD)
def test_a_name_stays_text_and_nothing_is_fetched(data, referee, name):
    usual = Read(data)
    assert referee("edit", 6, "--give", "Bob", name, "--data", data)[0] == 0
    read = Read(data)
    assert name in read.texts
    assert set(read.tags) - set(usual.tags) == ({"bdi"} if name == "שרה" else set())
    assert not {"script", "img", "link"} & set(read.tags)
    assert all(value.startswith("#") for key, value in read.attributes if key in ("href", "src"))


def test_a_name_cannot_turn_the_words_after_it_round(tmp_path):
    with Night(tmp_path) as night:
        night.score("1# 2# 3# 4#", "\u2069\u202eAnn", "Bob")
    assert "Rat-a-Tat Cat: Ann wins" in Read(tmp_path).texts


def test_it_has_the_records_every_game_and_graphs(data):
    read = Read(data)
    assert {"Records: Rat Screw", "2 of 5", "Ratings: Rat-a-Tat Cat", "=1+1"} <= set(read.texts)
    assert sum(text.startswith("Game ") for text in read.texts) == GAMES
    assert {"Wins after each game", "Totals after each round"} <= set(read.texts)


def test_older_games_get_a_line_each(data, monkeypatch):
    monkeypatch.setattr(page, "WITH_STANDINGS", 2)
    assert "Rat Screw: Zoë wins · Zoë, Bob, Ann" in Read(data).texts


def test_it_is_in_the_language_that_it_is_given(data):
    read = Read(data, Language("de", {(None, "Past games"): ["Frühere Spiele"]}))
    assert ("lang", "de") in read.attributes
    assert ("Frühere Spiele" in read.texts, "Past games" in read.texts) == (True, False)


def test_a_box_with_no_games_has_a_page_too(tmp_path):
    assert "0 games" in Read(tmp_path).texts


@pytest.mark.parametrize("values", [[0], [0, 0], [-7, None, 3], [999, 1000], range(10_001)])
def test_a_graph_stays_in_its_frame_and_small(values):
    svg = line_graph([Line("red", values)], "")
    points = [p.split(",") for line in svg.iter("polyline") for p in line.get("points").split()]
    assert 0 < len(points) < 250
    assert all(0 < float(x) < 340 and 0 < float(y) < 170 for x, y in points)
    assert 2 <= len(list(svg.iter("line"))) <= 6
