import pytest

from referee.messages.views import HelpView
from referee.rules.ratatat.deck import PowerCard
from referee.rules.ratatat.setup import RatATatRules
from referee.rules.ratscrew.house import PRESETS, RatScrewRules
from referee.table.ratscrew.help import ratscrew_help
from referee.table.shared.help import HelpBook
from tests.table.evening import Evening


def read(evening):
    pages = []
    while isinstance(evening.scene, HelpView):
        pages.append(evening.scene)
        evening.keys("#")
    return pages


@pytest.mark.parametrize("rules", [*PRESETS.values(), RatScrewRules(patterns=("tens",))])
def test_the_patterns_shown_are_those_in_force(rules):
    evening = Evening()
    evening.stage.open(HelpBook(evening.stage, ratscrew_help(rules)))
    shown = [f for page in read(evening) if page.title == "Slap on these" for f in page.figures]
    assert tuple(figure.heading.lower() for figure in shown) == rules.patterns
    assert all(figure.cards for figure in shown)


def test_the_main_menu_explains_the_power_cards_and_the_house_rules():
    evening = Evening(ratatat=RatATatRules(limit=100, caller_penalty=10))
    evening.choose("Help", "Rat-a-Tat Cat")
    figures = [figure for page in read(evening) for figure in page.figures]
    assert set(PowerCard) <= {card for figure in figures for card in figure.cards}
    text = " ".join(figure.text for figure in figures)
    assert "out at 100" in text
    assert "add 10" in text
