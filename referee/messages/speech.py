"""What the box says aloud, and the phrases that the voice has ready."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Self

from referee.messages.views import Badge
from referee.text.language import ENGLISH
from referee.text.wording import Plural, Text, Wording, joined, listed


class Verbosity(StrEnum):
    """How much the box says."""

    OFF = auto()
    NAMES = auto()
    FULL = auto()
    SCREENS = auto()  # all that, and every screen is read aloud


class Phrase(Enum):
    """A sentence that the voice renders before play, so that it can be said at once.

    Call one with its values: `Phrase.HAS_CARDS(name=named(bob), count=2)`.
    """

    def __call__(self, **values: Hashable) -> Text:
        text: Text = self.value
        return text.given(**values)

    WINS = Text("{name} wins the game!")
    SHARE_THE_WIN = Text("{names} share the win!")
    IS_OUT = Text("{name} is out.")
    JOINS = Text("{name} joins the game.")
    LEAVES = Text("{name} leaves the game.")
    STARTS = Text("{name} goes first.")
    TIME_IS_UP = Text("Time is up!")
    ONE_MINUTE_LEFT = Text("One minute left.")
    UNDONE = Text("That is undone.")
    REDONE = Text("That is done again.")
    CORRECTED = Text("That is corrected.")
    READING = Text("Every screen will be read aloud. Press 0 to hear it again.")
    AGAIN = Text("I repeat.")
    # Rat Screw
    DEAL_AND_PLAY = Text("Deal, and play.")
    FIRST = Text("{name} first.")
    TIE_BREAK = Text("Fewest cards takes it.")
    GOOD_SLAP = Text("Good slap!")
    WAS_IT_GOOD = Text("Was that a good slap?")
    UNREAD_CARD = Text("Unknown card.")
    DEAD_HEAT = Text("Dead heat!")
    WON_BY = Plural("Won by {count} millisecond.", "Won by {count} milliseconds.")
    WON_BY_ABOUT = Plural("Won by about {count} millisecond.", "Won by about {count} milliseconds.")
    WON_BY_A_HAIR = Text("Won by under two milliseconds!")
    WRONG_SLAP = Text("{name}: wrong slap.")
    WRONG_SLAP_PAYS = Plural(
        "{name}: wrong slap, pays {count} card", "{name}: wrong slap, pays {count} cards"
    )
    TOO_LATE = Text("{name}: too late. No penalty.")
    NOT_RULED_ON = Text("That slap was not ruled on.")
    TAKES_THE_PILE = Text("{name} takes the pile.")
    HAS_CARDS = Plural("{name} has {count} card", "{name} has {count} cards")
    HAS_NO_CARDS = Text("{name} has no cards left.")
    HAS_ONE_FLIP = Text("{name} has one flip.")
    HAS_TWO_FLIPS = Text("{name} has two flips.")
    HAS_THREE_FLIPS = Text("{name} has three flips.")
    HAS_FOUR_FLIPS = Text("{name} has four flips.")
    ONE_MORE = Text("One more.")
    TWO_MORE = Text("Two more.")
    THREE_MORE = Text("Three more.")
    LAST_PILE = Text("This is the last pile.")
    COUNT_YOUR_CARDS = Text("Everyone, count your cards.")
    MAY_BE_OUT = Text("{name} may be out. Is that right?")
    MAY_HAVE_WON = Plural(
        "{names} may have won. Is that right?", "{names} may have won. Is that right?"
    )
    # Rat-a-Tat Cat
    ROUND = Text("Round {number}")
    LAST_ROUND = Text("This is the last round.")
    DEALS = Text("{name} deals the cards.")
    CALLS = Text("{name} calls rat-a-tat cat!")
    LAST_TURNS = Text("One last turn for {names}")
    SCORES = Text("{name} scores {points}")
    PAYS = Text("{name} pays {points}")
    KEYED_FIRST = Text("The scoring starts with {name}.")
    HAND_OF = Text("{name}'s hand.")
    TOO_MANY_DIGITS = Text("There are too many digits.")
    TOO_FEW_DIGITS = Text("There are too few digits.")
    LOWEST_HAND = Text("{name} has the lowest hand.")
    SHARE_LOWEST_HAND = Text("{names} share the lowest hand.")
    COMES_BACK = Text("{name} is back in the game.")
    LEADS_WITH = Text("{name} leads with {points}")
    LEAD_WITH = Text("{names} lead with {points}")
    # Records, matches and awards. Each `Feat` has the phrase of its own name.
    NEW_RECORD = Text("A new record!")
    PERSONAL_BEST = Text("A personal best!")
    WINS_THE_MATCH = Text("{name} wins the match!")
    LEADS_THE_MATCH = Text("{name} leads the match.")
    MATCH_IS_LEVEL = Text("The match is level.")
    FASTEST_HAND = Text("Fastest hand: {name}")
    CLOSEST_WIN = Text("Closest win: {name}")
    BEST_COMEBACK = Text("Best comeback: {name}")
    STEADIEST = Text("Steadiest: {name}")
    LONGEST_LEAD = Text("Longest lead: {name}")
    BIGGEST_PILE = Text("Biggest pile: {name}")
    MOST_PILES = Text("Most piles: {name}")
    MOST_RACES = Text("Most races: {name}")
    COOLEST_HEAD = Text("Coolest head: {name}")
    BEST_HAND = Text("Best hand: {name}")
    MOST_ROUNDS = Text("Most rounds: {name}")
    SHARPEST_CALLER = Text("Sharpest caller: {name}")


class SpokenName(str):
    """A player's name in a sentence. The voice says their `number` if it cannot say the name."""

    number: int

    @classmethod
    def of(cls, player: Badge) -> Self:
        name = cls(player.name)
        name.number = player.number
        return name


def named(*players: Badge) -> Wording:
    """The players as a spoken list: "Ann, Bob and Cy"."""
    return listed(map(SpokenName.of, players)) if players else ""


def in_a_breath(*sentences: Wording) -> Wording:
    """Sentences that are said, and cut off, together."""
    return joined(" ", sentences)


@dataclass(frozen=True, slots=True)
class Say:
    """Something for the box to speak. Any scene may emit one.

    It cuts off whatever is being said or is waiting, unless it `waits` its turn. A box that says
    names only speaks nothing but the names in a `headline`.
    """

    wording: Wording
    waits: bool = False
    headline: bool = False

    @property
    def names(self) -> list[SpokenName]:
        return [each for each in ENGLISH.pieces(self.wording) if isinstance(each, SpokenName)]

    def at(self, verbosity: Verbosity) -> Wording:
        """What is spoken at this verbosity."""
        if verbosity in (Verbosity.FULL, Verbosity.SCREENS):
            return self.wording
        names = self.names if verbosity is Verbosity.NAMES and self.headline else None
        return listed(names) if names else ""


@dataclass(frozen=True, slots=True)
class ReadOut:
    """Lines of the screen, to be read aloud. Each is rendered whole when it is first needed.

    Like a `Say`, it cuts off whatever is being said or is waiting, unless it `waits` its turn.
    """

    lines: tuple[Wording, ...]
    waits: bool = False
