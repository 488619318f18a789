import pytest

from referee.messages.views import View
from referee.screen.scenes.graph import draw_graph
from referee.screen.scenes.painter import SCENES
from tests.screen.gallery import GALLERY
from tests.screen.test_painter import Drawn


@pytest.mark.parametrize("size", [(800, 480), (1920, 1080)], ids=str)
def test_each_line_carries_its_name_in_the_order_of_the_totals(size, monkeypatch):
    sheet = GALLERY["ratatat-sheet"].scene
    monkeypatch.setitem(SCENES, type(sheet), lambda c, r, v: draw_graph(c, r, v.columns, None))
    top = {words: rect.top for words, rect in Drawn(View(sheet), size).texts}
    names = [column.badge.name for column in sorted(sheet.columns, key=lambda c: -c.total)]
    assert sorted(names, key=top.__getitem__) == names
