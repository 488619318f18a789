"""The levels at which a computer can play."""

from typing import Final, NamedTuple

from referee.text.wording import Term, Text


class Skill(NamedTuple):
    """How quick and how accurate a computer player is."""

    reaction_ms: int  # the median, for a double
    misses: float  # the share of doubles that go unseen
    twitches: float  # the share of tempting cards that are slapped wrongly
    name: Text
    title: Text  # in a menu


LEVELS: Final = {
    "easy": Skill(1100, 0.30, 0.10, Term("computer", "easy"), Term("computer", "Easy")),
    "medium": Skill(700, 0.12, 0.06, Term("computer", "medium"), Term("computer", "Medium")),
    "hard": Skill(460, 0.03, 0.03, Term("computer", "hard"), Term("computer", "Hard")),
}
