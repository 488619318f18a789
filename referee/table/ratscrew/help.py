"""How to play Rat Screw, by the rules that are in force."""

from typing import Final

from referee.messages.views import Figure
from referee.rules.ratscrew.house import RatScrewRules
from referee.rules.ratscrew.patterns import PATTERNS, picture
from referee.table.shared.help import Chapters, cards
from referee.table.shared.titles import RAT_SCREW
from referee.text.plain_english import counted

_FLIPS: Final = "1 for a jack, 2 for a queen, 3 for a king, 4 for an ace."


def ratscrew_help(rules: RatScrewRules) -> Chapters:
    patterns = [
        Figure(pattern.title, pattern.meaning, picture(name))
        for name, pattern in PATTERNS.items()
        if name in rules.patterns
    ]
    wrong = "It costs nothing in this game."
    if rules.penalty_cards:
        wrong = f"Put {counted(rules.penalty_cards, 'card')} from your stack under the pile."
    win = "Collect every card."
    if rules.minutes:
        win = f"Collect every card, or hold the most when the {rules.minutes:g}-minute clock stops."
    out = f"You can slap back in, but with no cards you are out on wrong slap {rules.strikes}."
    if rules.strikes == 1:
        out = "You can slap back in, but a wrong slap with no cards puts you out."
    return {
        RAT_SCREW: [
            Figure("Set up", "Deal out every card, face down. Nobody looks.", cards("x x x")),
            Figure("A turn", "Flip your top card onto the pile. Play goes left.", cards("x 5H")),
            Figure("Slap", "See a pattern? The first button takes the pile.", cards("7H 7S")),
            Figure("To win", win, cards("x x x x")),
        ],
        "Slap on these": patterns or [Figure("Nothing", "No pattern is on.", cards("x"))],
        "Challenges": [
            Figure("A face card or an ace", "It challenges the next player.", cards("JS QH KC AD")),
            Figure("Flips to answer", _FLIPS, cards("KC x x x")),
            Figure("Answered", "Another of them challenges the next player.", cards("QH 4S JD")),
            Figure("Failed", "The challenger takes the pile, and leads.", cards("QH 4S 9D")),
        ],
        "Mistakes": [
            Figure("A wrong slap", wrong, cards("x" + " x" * (rules.penalty_cards > 1))),
            Figure("Second to slap", "A right slap that comes second is free.", cards("7H 7S")),
            Figure("Out of cards", out, ()),
            Figure("The box is wrong", "Undo any ruling, or put it right in the menu.", ()),
        ],
    }
