"""How to play Rat-a-Tat Cat, by the rules that are in force."""

from typing import Final

from referee.messages.views import Figure
from referee.rules.ratatat.deck import PowerCard
from referee.rules.ratatat.setup import RatATatRules
from referee.table.ratatat.words import length
from referee.table.shared.help import Chapters, cards
from referee.table.shared.titles import RAT_A_TAT
from referee.text.wording import Text, Wording, joined

_ONE_LOOK: Final = Figure(
    Text("One look"), Text("See your two outer cards, and remember them."), (2, None, None, 8)
)


_POWERS: Final = (
    Figure(Text("Peek"), Text("Look at one of your cards."), (PowerCard.PEEK,)),
    Figure(
        Text("Swap"),
        Text("You may trade a card with an opponent. Nobody looks."),
        (PowerCard.SWAP,),
    ),
    Figure(
        Text("Draw Two"),
        Text("Draw a card. Keep it, or discard it and draw one more."),
        (PowerCard.DRAW_TWO,),
    ),
)


PEEK_AND_POWERS: Final = (_ONE_LOOK, *_POWERS)


def ratatat_help(rules: RatATatRules) -> Chapters:
    call: Wording = Text("After your turn, slap your button. The others have one more turn.")
    if rules.caller_penalty:
        penalty = Text("If you are beaten, add {points}.", points=rules.caller_penalty)
        call = joined(" ", [call, penalty])
    if rules.limit:
        win = Text("Be the last one in. This game: {length}.", length=length(rules))
    else:
        win = Text("Have the lowest total. This game: {length}.", length=length(rules))
    return {
        RAT_A_TAT: [
            Figure(Text("Cats are good"), Text("Low cards are cats. Collect them."), (0, 1, 2)),
            Figure(Text("Rats are bad"), Text("High cards are rats. Get rid of them."), (7, 8, 9)),
            Figure(
                Text("Set up"),
                Text("Deal four each, face down. Turn one up to discard on."),
                cards("x " * 4),
            ),
            _ONE_LOOK,
        ],
        Text("A turn"): [
            Figure(
                Text("Take the discard"),
                Text("Put it in place of one of yours, without looking."),
                (1,),
            ),
            Figure(
                Text("Or draw"), Text("Put it in place of one of yours, or discard it."), (None,)
            ),
            Figure(
                Text("Who starts"),
                Text("The player on the dealer's left. The deal passes left."),
                (),
            ),
            Figure(Text("Rat-a-tat-cat!"), call, (0, None, None, 1)),
        ],
        Text("Power cards"): [
            *_POWERS,
            Figure(
                Text("From the deck only"), Text("Dealt or discarded, they do nothing."), (None,)
            ),
        ],
        Text("Scoring"): [
            Figure(
                Text("Show and add"),
                Text("This hand is 12. The lowest wins the round."),
                (3, 0, 7, 2),
            ),
            Figure(
                Text("A power card is not zero"),
                Text("Replace it from the deck: the caller first, then clockwise."),
                (PowerCard.PEEK, None),
            ),
            Figure(Text("To win"), win, (0, 0, 0, 0)),
            Figure(
                Text("A slip"),
                Text(
                    "Mark the first wrong hand, and key it again. The menu can put any round right."
                ),
                (),
            ),
        ],
    }
