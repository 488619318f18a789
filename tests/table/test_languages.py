"""Whatever the real table shows can be drawn in another language, with no English left."""

import re

from referee.messages.views import EntryView
from referee.screen.scenes.painter import SCENES
from tests.screen.cuts import cut_by_translation
from tests.screen.gallery import picture
from tests.screen.test_languages import noting_lines, painter_in
from tests.table.tour import templates, tour
from tests.text.made_up import made_up_language

ENGLISH = re.compile(r"[A-Za-z][a-zñç]+|\b(?:[JK]|JOKER)\b")  # a word, or a court's index
LETTERS_ON_KEYS = {"abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz"}
# The name of the box, a word that is typed as it is, and what each language calls itself.
IN_EVERY_LANGUAGE = {"referee", "login", "English", "Deutsch", "Español", "Français"}


def test_a_tour_of_the_table_meets_no_english_and_nothing_cut_off(tmp_path, monkeypatch):
    monkeypatch.setattr("referee.store.store._GATHER_S", 0)
    different, names = {}, set()
    for view in tour(tmp_path):
        different.setdefault((type(view.scene), templates(view)), view)
        if isinstance(view.scene, EntryView):  # the tour spells names of its own
            names.add(view.scene.entry)
    assert cut_by_translation(different.values(), (800, 480), monkeypatch) == []
    lines, painter = noting_lines(monkeypatch), painter_in(made_up_language())
    for view in different.values():
        picture(view, (800, 480), painter)
    allowed = {*LETTERS_ON_KEYS, *IN_EVERY_LANGUAGE, *ENGLISH.findall(" ".join(names))}
    english = sorted(line for line in lines if set(ENGLISH.findall(line)) - allowed)
    assert not english, "\n".join(english)
    assert {kind for kind, _ in different} == set(SCENES)
