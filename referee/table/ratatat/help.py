"""How to play Rat-a-Tat Cat, by the rules that are in force."""

from typing import Final

from referee.messages.views import Figure
from referee.rules.ratatat.deck import PowerCard
from referee.rules.ratatat.setup import RatATatRules
from referee.table.ratatat.words import length
from referee.table.shared.help import Chapters, cards
from referee.table.shared.titles import RAT_A_TAT

_ONE_LOOK: Final = Figure(
    "One look", "See your two outer cards, and remember them.", (2, None, None, 8)
)


_POWERS: Final = (
    Figure("Peek", "Look at one of your cards.", (PowerCard.PEEK,)),
    Figure("Swap", "You may trade a card with an opponent. Nobody looks.", (PowerCard.SWAP,)),
    Figure(
        "Draw Two", "Draw a card. Keep it, or discard it and draw one more.", (PowerCard.DRAW_TWO,)
    ),
)


PEEK_AND_POWERS: Final = (_ONE_LOOK, *_POWERS)


def ratatat_help(rules: RatATatRules) -> Chapters:
    call = "After your turn, slap your button. The others have one more turn."
    if rules.caller_penalty:
        call += f" If you are beaten, add {rules.caller_penalty}."
    win = "Be the last one in" if rules.limit else "Have the lowest total"
    return {
        RAT_A_TAT: [
            Figure("Cats are good", "Low cards are cats. Collect them.", (0, 1, 2)),
            Figure("Rats are bad", "High cards are rats. Get rid of them.", (7, 8, 9)),
            Figure(
                "Set up", "Deal four each, face down. Turn one up to discard on.", cards("x " * 4)
            ),
            _ONE_LOOK,
        ],
        "A turn": [
            Figure("Take the discard", "Put it in place of one of yours, without looking.", (1,)),
            Figure("Or draw", "Put it in place of one of yours, or discard it.", (None,)),
            Figure("Who starts", "The player on the dealer's left. The deal passes left.", ()),
            Figure("Rat-a-tat-cat!", call, (0, None, None, 1)),
        ],
        "Power cards": [
            *_POWERS,
            Figure("From the deck only", "Dealt or discarded, they do nothing.", (None,)),
        ],
        "Scoring": [
            Figure("Show and add", "This hand is 12. The lowest wins the round.", (3, 0, 7, 2)),
            Figure(
                "A power card is not zero",
                "Replace it from the deck: the caller first, then clockwise.",
                (PowerCard.PEEK, None),
            ),
            Figure("To win", f"{win}. This game: {length(rules)}.", (0, 0, 0, 0)),
            Figure(
                "A slip",
                "The box offers to mend a doubled digit. The menu can put any round right.",
                (),
            ),
        ],
    }
