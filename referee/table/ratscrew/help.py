"""How to play Rat Screw, by the rules that are in force."""

from typing import Final

from referee.messages.views import Figure
from referee.rules.ratscrew.house import RatScrewRules
from referee.rules.ratscrew.patterns import PATTERNS, picture
from referee.table.shared.help import Chapters, cards
from referee.table.shared.titles import RAT_SCREW
from referee.text.wording import Plural, Text

_FLIPS: Final = Text("1 for a jack, 2 for a queen, 3 for a king, 4 for an ace.")


def ratscrew_help(rules: RatScrewRules) -> Chapters:
    patterns = [
        Figure(pattern.title, pattern.meaning, picture(name))
        for name, pattern in PATTERNS.items()
        if name in rules.patterns
    ]
    wrong = Text("It costs nothing in this game.")
    if rules.penalty_cards:
        wrong = Plural(
            "Put {count} card from your stack under the pile.",
            "Put {count} cards from your stack under the pile.",
            rules.penalty_cards,
        )
    win = Text("Collect every card.")
    if rules.minutes:
        win = Text(
            "Collect every card, or hold the most when the {number:g}-minute clock stops.",
            number=rules.minutes,
        )
    out = Text(
        "You can slap back in, but with no cards you are out on wrong slap {number}.",
        number=rules.strikes,
    )
    if rules.strikes == 1:
        out = Text("You can slap back in, but a wrong slap with no cards puts you out.")
    return {
        RAT_SCREW: [
            Figure(
                Text("Set up"),
                Text("Deal out every card, face down. Nobody looks."),
                cards("x x x"),
            ),
            Figure(
                Text("A turn"),
                Text("Flip your top card onto the pile. Play goes left."),
                cards("x 5H"),
            ),
            Figure(
                Text("Slap"),
                Text("See a pattern? The first button takes the pile."),
                cards("7H 7S"),
            ),
            Figure(Text("To win"), win, cards("x x x x")),
        ],
        Text("Slap on these"): patterns
        or [Figure(Text("Nothing"), Text("No pattern is on."), cards("x"))],
        Text("Challenges"): [
            Figure(
                Text("A face card or an ace"),
                Text("It challenges the next player."),
                cards("JS QH KC AD"),
            ),
            Figure(Text("Flips to answer"), _FLIPS, cards("KC x x x")),
            Figure(
                Text("Answered"),
                Text("Another of them challenges the next player."),
                cards("QH 4S JD"),
            ),
            Figure(
                Text("Failed"), Text("The challenger takes the pile, and leads."), cards("QH 4S 9D")
            ),
        ],
        Text("Mistakes"): [
            Figure(Text("A wrong slap"), wrong, cards("x x" if rules.penalty_cards > 1 else "x")),
            Figure(
                Text("Second to slap"),
                Text("A right slap that comes second is free."),
                cards("7H 7S"),
            ),
            Figure(Text("Out of cards"), out, ()),
            Figure(
                Text("The box is wrong"), Text("Undo any ruling, or put it right in the menu."), ()
            ),
        ],
    }
