"""What the tracker believes is happening at the pile, and how each sign changes that."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Final

from referee.vision.tracking import limits


class State(Enum):
    """What is happening at the pile."""

    BARE = auto()  # there is no pile
    LEADING = auto()  # something moves over the bare table
    SHOWING = auto()  # the top card lies as it was last seen
    STIRRED = auto()  # something moves over it
    ARRIVING = auto()  # a card has come into view, and has not been read
    HIDDEN = auto()  # a hand is on the pile, and no card came with it
    SCREENED = auto()  # a hand is on the pile, and a card may have come with it unseen
    PINNED = auto()  # a hand is on the card that was arriving
    BURIED = auto()  # it stayed so long that the card was reported unread
    TAKEN = auto()  # the pile has been won, so what moves in it is not play


NO_PILE: Final = State.BARE, State.LEADING


class Sign(Enum):
    """What a frame shows, or the game says."""

    MOTION = auto()  # something moves over the pile's place, and does not hide it
    THROW = auto()  # there is more paper in view, and the pile is all still there
    HAND = auto()  # the top card is hidden
    SLEIGHT = auto()  # the same, by a slow hand, with a glimpse of paper, or on a pale table
    CARD = auto()  # a new card has been read, at rest and on top
    BLANK = auto()  # something lies there in plain view, and cannot be read
    SAME = auto()  # all is still, and the top card is on top
    EMPTY = auto()  # all is still, with no pile and no hand
    LATE = auto()  # rulings can be held back no longer
    WON = auto()


class Act(Enum):
    """What is done on the way to the next state."""

    NOTHING = auto()
    REST = auto()  # later frames are compared with this one
    CLEAR = auto()  # the same, and this one has no pile
    LEAD = auto()  # report the card, and forget the last pile
    LAND = auto()  # report the card
    NAME = auto()  # give the card's name to the one that was reported unread
    GIVE_UP = auto()  # report the pinned card unread


_OVER_THE_PILE: Final = {
    Sign.CARD: (State.SHOWING, Act.LAND),
    Sign.SAME: (State.SHOWING, Act.REST),
    Sign.EMPTY: (State.BARE, Act.CLEAR),
}
_THROW: Final = {Sign.THROW: (State.ARRIVING, Act.NOTHING)}
_BLANK: Final = {Sign.BLANK: (State.SHOWING, Act.LAND)}
_WON: Final = {Sign.WON: (State.TAKEN, Act.NOTHING)}

# A sign that a state does not list changes nothing.
TRANSITIONS: Final[Mapping[State, Mapping[Sign, tuple[State, Act]]]] = {
    State.BARE: {
        Sign.MOTION: (State.LEADING, Act.NOTHING),
        Sign.CARD: (State.SHOWING, Act.LEAD),
        Sign.EMPTY: (State.BARE, Act.CLEAR),
    },
    State.LEADING: {
        Sign.CARD: (State.SHOWING, Act.LEAD),
        Sign.BLANK: (State.SHOWING, Act.LEAD),
        Sign.SAME: (State.SHOWING, Act.REST),  # the pile was only hidden, or the lights were out
        Sign.EMPTY: (State.BARE, Act.CLEAR),
    },
    State.SHOWING: {
        Sign.MOTION: (State.STIRRED, Act.NOTHING),
        Sign.CARD: (State.SHOWING, Act.LAND),
        **_THROW,
        **_WON,
    },
    State.STIRRED: {
        Sign.HAND: (State.HIDDEN, Act.NOTHING),
        Sign.SLEIGHT: (State.SCREENED, Act.NOTHING),
        **_THROW,
        **_BLANK,
        **_OVER_THE_PILE,
        **_WON,
    },
    State.ARRIVING: {Sign.HAND: (State.PINNED, Act.NOTHING), **_BLANK, **_OVER_THE_PILE},
    State.HIDDEN: {Sign.MOTION: (State.STIRRED, Act.NOTHING), **_OVER_THE_PILE, **_WON},
    State.SCREENED: {**_BLANK, **_OVER_THE_PILE, **_WON},
    State.PINNED: {
        **_OVER_THE_PILE,
        **_BLANK,
        Sign.EMPTY: (State.BARE, Act.GIVE_UP),
        Sign.LATE: (State.BURIED, Act.GIVE_UP),
    },
    State.BURIED: {
        Sign.CARD: (State.SHOWING, Act.NAME),
        Sign.BLANK: (State.SHOWING, Act.NAME),
        Sign.SAME: (State.SHOWING, Act.REST),
        Sign.EMPTY: (State.BARE, Act.CLEAR),
        **_WON,
    },
    State.TAKEN: {
        Sign.CARD: (State.SHOWING, Act.LEAD),
        Sign.EMPTY: (State.BARE, Act.CLEAR),
    },
}

# For how long each state may hold rulings back, because a card may have landed unread.
PATIENCE_US: Final[Mapping[State, int]] = {
    State.BARE: limits.LOOK_BACK_US,
    State.LEADING: limits.HELD_US,
    State.SHOWING: limits.LOOK_BACK_US,
    State.STIRRED: limits.STIR_US,
    State.ARRIVING: limits.HELD_US,
    State.HIDDEN: limits.SLAP_US,
    State.SCREENED: limits.HELD_US,
    State.PINNED: limits.HELD_US,
    State.BURIED: limits.SLAP_US,
    State.TAKEN: limits.STIR_US,
}
