"""The manual's examples run, and its lists are whole."""

import json
import re
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from referee.config import Config, parse_config
from referee.declarations import (
    declarations,
)
from referee.messages.capabilities import Capabilities
from referee.rules.ratscrew.house import RatScrewRules
from referee.rules.ratscrew.patterns import PATTERNS
from referee.rules.ratscrew.rulings import RulingKind
from referee.store.tape import ratatat as ratatat_tape
from referee.store.tape.ratscrew import TAPE_FORMAT
from tests.table.evening import Evening
from tests.table.ratscrew.games import ruling

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("hardware/**/*.md")]


def page(name):
    (path,) = (ROOT / "docs").rglob(name)
    return path.read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def test_the_configuration_shown_is_the_default_and_names_every_setting():
    (shown,) = blocks("configuration.md", "toml")
    assert parse_config(shown) == Config()
    sections = [getattr(Config(), each.name) for each in fields(Config)]
    names = {each.name for section in filter(is_dataclass, sections) for each in fields(section)}
    assert {name for name in names if f"{name} = " not in shown} == {"rules"}


def test_the_readme_s_first_steps_lead_to_a_game_with_real_cards():
    evening = Evening(Capabilities(slap_keys=("Q", "P")))
    evening.keys("1")
    evening.slap(1, 2)
    evening.keys("A11 * #")
    evening.slap(2, 1, gap_ms=40)
    evening.wait(10_000)
    assert ruling(evening) == "Player 2 first, about 40 ms before Player 1"
    evening.slap(1)
    evening.keys("*")
    assert ruling(evening) == "Player 1: wrong slap, pays 1 card"


@pytest.mark.parametrize("name", ["tape.md", "ratatat-tape.md"])
def test_the_example_tape_gives_the_results_shown(referee, tmp_path, name):
    tape, results = blocks(name, "json")
    (tmp_path / "tape").write_text(tape)
    assert json.loads(referee("replay", tmp_path / "tape", "--json")[1]) == json.loads(results)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("tape.md", [*TAPE_FORMAT.events, *RulingKind]),
        ("house-rules.md", [*declarations(RatScrewRules), *PATTERNS]),
        ("ratatat-tape.md", ratatat_tape.TAPE_FORMAT.events),
    ],
)
def test_every_name_is_documented(name, words):
    assert [word for word in words if f"`{word}`" not in page(name)] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target, heading in re.findall(
        r"\]\(<?(?!http)([^)#>]*)#?([^)]*?)>?\)", path.read_text("utf-8")
    ):
        linked = path.parent / target if target else path
        assert linked.exists(), target
        if heading:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert heading in [
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            ]
