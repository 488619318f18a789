"""How to play both games, in pictures, by the rules that are in force."""

from functools import partial
from typing import Final

from referee._batches import batched
from referee._wording import counted
from referee.messages._keys import NO, YES
from referee.messages._views import Face, Figure, HelpView, Hint, View
from referee.rules._cards import card_named
from referee.rules.ratatat._deck import PowerCard
from referee.rules.ratatat._setup import RatATatRules
from referee.rules.ratscrew._house import RatScrewRules
from referee.rules.ratscrew._patterns import PATTERNS, picture
from referee.table._menu import Choice, Menu
from referee.table._stage import Scene, Stage
from referee.table.ratatat._words import TITLE, length

_Chapters = dict[str, list[Figure]]
_FIGURES_A_PAGE: Final = 4
_FLIPS: Final = "1 for a jack, 2 for a queen, 3 for a king, 4 for an ace."


def cards(names: str) -> tuple[Face, ...]:
    """The cards that the text names. An x is a card's back."""
    return tuple(map(card_named, names.split()))


EMBLEMS: Final[dict[str, tuple[Face, ...]]] = {
    "Rat Screw": cards("7H KS 7C"),
    TITLE: (0, 3, 9),
    "Help": (PowerCard.PEEK,),
}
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


def open_help(stage: Stage, rules: RatScrewRules | RatATatRules | None = None) -> None:
    """Open the help for the game that has these rules. With no rules, ask which game."""
    if isinstance(rules, RatScrewRules):
        stage.open(_Book(stage, _ratscrew(rules)))
    elif rules:
        stage.open(_Book(stage, _ratatat(rules)))
    else:
        settings = stage.settings
        ratscrew = settings.ratscrew.for_source(settings.source or stage.capabilities.usual_source)
        games: dict[str, RatScrewRules | RatATatRules] = {
            "Rat Screw": ratscrew,
            TITLE: settings.ratatat,
        }
        choices = [
            Choice(title, partial(open_help, stage, each), cards=EMBLEMS[title])
            for title, each in games.items()
        ]
        stage.open(Menu(stage, "How to play", lambda: choices))


class _Book(Scene):
    """The scene that shows help, a page at a time."""

    def __init__(self, stage: Stage, chapters: _Chapters) -> None:
        super().__init__(stage)
        self._pages = [
            (title, page)
            for title, figures in chapters.items()
            for page in batched(figures, _FIGURES_A_PAGE)
        ]
        self._page = 1

    def view(self) -> View:
        count = len(self._pages)
        onward = Hint(YES, "next" if self._page < count else "done")
        scene = HelpView(*self._pages[self._page - 1], f"{self._page}/{count}")
        return View(scene, (onward, Hint(f"1-{count}", "page"), Hint(NO, "back")))

    def key(self, key: str) -> None:
        if key == YES and self._page < len(self._pages):
            self._page += 1
        elif key in (YES, NO):
            self.stage.back()
        elif key.isdigit() and 1 <= int(key) <= len(self._pages):
            self._page = int(key)


def _ratscrew(rules: RatScrewRules) -> _Chapters:
    patterns = [
        Figure(
            name.capitalize(),
            f"{pattern.meaning.capitalize()}.".replace("j, q or k", "J, Q or K"),
            picture(name),
        )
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
        "Rat Screw": [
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


def _ratatat(rules: RatATatRules) -> _Chapters:
    call = "After your turn, slap your button. The others have one more turn."
    if rules.caller_penalty:
        call += f" If you are beaten, add {rules.caller_penalty}."
    win = "Be the last one in" if rules.limit else "Have the lowest total"
    return {
        TITLE: [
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
