"""What the box says aloud, and all the words that it can say."""

from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import takewhile

from referee.messages.views import Badge


class Verbosity(StrEnum):
    """How much the box says."""

    OFF = auto()
    NAMES = auto()
    FULL = auto()


class Phrase(StrEnum):
    """A few words that the box can say. Each is rendered before play, so a new one is one line."""

    AND = "and"
    HUNDRED = "hundred"
    THOUSAND = "thousand"
    WINS = "wins the game!"
    SHARE_THE_WIN = "share the win!"
    IS_OUT = "is out."
    JOINS = "joins the game."
    LEAVES = "leaves the game."
    TIME_IS_UP = "Time is up!"
    ONE_MINUTE_LEFT = "One minute left."
    UNDONE = "That is undone."
    REDONE = "That is done again."
    CORRECTED = "That is corrected."
    CARD = "card"
    CARDS = "cards"
    HAS = "has"
    # Rat Screw
    DEAL_AND_PLAY = "Deal, and play."
    STARTS = "goes first."
    GOOD_SLAP = "Good slap!"
    WAS_IT_GOOD = "Was that a good slap?"
    DEAD_HEAT = "Dead heat!"
    WON_BY = "Won by"
    WON_BY_ABOUT = "Won by about"
    MILLISECONDS = "milliseconds."
    WON_BY_A_HAIR = "Won by under two milliseconds!"
    WRONG_SLAP = "Wrong slap."
    PAYS = "pays"
    TOO_LATE = "Too late. No penalty."
    NOT_RULED_ON = "That slap was not ruled on."
    TAKES_THE_PILE = "takes the pile."
    HAS_NO_CARDS = "has no cards left."
    HAS_ONE_FLIP = "has one flip."
    HAS_TWO_FLIPS = "has two flips."
    HAS_THREE_FLIPS = "has three flips."
    HAS_FOUR_FLIPS = "has four flips."
    ONE_MORE = "One more."
    TWO_MORE = "Two more."
    THREE_MORE = "Three more."
    LAST_PILE = "This is the last pile."
    COUNT_YOUR_CARDS = "Everyone, count your cards."
    MAY_BE_OUT = "may be out. Is that right?"
    MAY_HAVE_WON = "may have won. Is that right?"
    DOUBLE = "A double!"
    SANDWICH = "A sandwich!"
    TOP_BOTTOM = "Top and bottom!"
    MARRIAGE = "A marriage!"
    DIVORCE = "A divorce!"
    TENS = "Adds to ten!"
    RUN = "A run!"
    HOAGIE = "A hoagie!"
    FLUSH = "A flush!"
    JOKER = "A joker!"
    # Rat-a-Tat Cat
    ROUND = "Round"
    LAST_ROUND = "This is the last round."
    DEALS = "deals the cards."
    CALLS = "calls rat-a-tat cat!"
    LAST_TURNS = "One last turn for"
    SCORES = "scores"
    WINS_THE_ROUND = "wins the round."
    SHARE_THE_ROUND = "share the round."
    LEADS_WITH = "leads with"
    LEAD_WITH = "lead with"
    # Records, matches and awards. Each `Feat` has the phrase of its own name.
    NEW_RECORD = "A new record!"
    PERSONAL_BEST = "A personal best!"
    WINS_THE_MATCH = "wins the match!"
    LEADS_THE_MATCH = "leads the match."
    MATCH_IS_LEVEL = "The match is level."
    FASTEST_HAND = "Fastest hand:"
    CLOSEST_WIN = "Closest win:"
    BEST_COMEBACK = "Best comeback:"
    STEADIEST = "Steadiest:"
    LONGEST_LEAD = "Longest lead:"
    BIGGEST_PILE = "Biggest pile:"
    MOST_PILES = "Most piles:"
    NEAREST_MISS = "Nearest miss:"
    COOLEST_HEAD = "Coolest head:"
    BOLDEST = "Boldest:"
    BEST_HAND = "Best hand:"
    MOST_ROUNDS = "Most rounds:"
    SHARPEST_CALLER = "Sharpest caller:"
    BEST_TURNAROUND = "Best turnaround:"
    FINEST_MOMENT = "Finest moment:"


Word = Phrase | Badge | int


@dataclass(frozen=True, slots=True)
class Say:
    """A sentence for the box to speak. Any scene may emit one.

    It is made of phrases, players and whole numbers, which the voice has rendered ahead:

        stage.emit(Say((Badge(2, "Bob"), Phrase.PAYS, 2, Phrase.CARDS)))

    A player whose name cannot be said is called by the badge's number. A sentence cuts off
    whatever is being said or is waiting, unless it `waits` its turn. A box that says names only
    speaks nothing but the names that begin a `headline`.
    """

    words: tuple[Word, ...]
    waits: bool = False
    headline: bool = False

    def at(self, verbosity: Verbosity) -> tuple[Word, ...]:
        """The words that are spoken at this verbosity."""
        if verbosity is Verbosity.FULL:
            return self.words
        if verbosity is Verbosity.OFF or not self.headline:
            return ()
        return tuple(takewhile(lambda w: isinstance(w, Badge) or w is Phrase.AND, self.words))


def all_of(*players: Badge) -> tuple[Word, ...]:
    """The players as a spoken list: "Ann, Bob and Cy"."""
    return (*players[:-1], Phrase.AND, players[-1]) if players[1:] else players
