"""What the tracker believes is happening at the pile, and how each observation changes that."""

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
UNDER_A_HAND: Final = State.HIDDEN, State.SCREENED, State.PINNED


class Observation(Enum):
    """What a frame shows, or the game says."""

    MOTION = auto()  # something moves over the pile's place, and does not hide it
    THROW = auto()  # there is more paper in view, and the pile is all still there
    HAND = auto()  # the top card is hidden
    SUSPECT_HAND = auto()  # the same, by a slow hand, with a glimpse of paper, or on a pale table
    CARD = auto()  # a new card has been read, at rest and on top
    UNREADABLE = auto()  # something lies there in plain view, and cannot be read
    SAME = auto()  # all is still, and the top card is on top
    ALIKE = auto()  # the same by its looks, but something came, and its index cannot be read
    EMPTY = auto()  # all is still, with no pile and no hand
    LATE = auto()  # rulings can be held back no longer
    WON = auto()  # the box says that the pile has been won


class Action(Enum):
    """What is done on the way to the next state."""

    NOTHING = auto()
    REST = auto()  # later frames are compared with this one
    CLEAR = auto()  # the same, and this one has no pile
    LEAD = auto()  # report the card, and forget the last pile
    LAND = auto()  # report the card
    NAME = auto()  # give the card's name to the one that was reported unread
    GIVE_UP = auto()  # report the pinned card unread
    REST_IN_DOUBT = auto()  # both DOUBT and REST
    DOUBT = auto()  # report that a card may be missing


_OVER_THE_PILE: Final = {
    Observation.ALIKE: (State.SHOWING, Action.REST_IN_DOUBT),
    Observation.CARD: (State.SHOWING, Action.LAND),
    Observation.SAME: (State.SHOWING, Action.REST),
    Observation.EMPTY: (State.BARE, Action.CLEAR),
}
_THROW: Final = {Observation.THROW: (State.ARRIVING, Action.NOTHING)}
_UNREADABLE: Final = {Observation.UNREADABLE: (State.SHOWING, Action.LAND)}
_WON: Final = {Observation.WON: (State.TAKEN, Action.NOTHING)}

# An observation that a state does not list changes nothing.
TRANSITIONS: Final[Mapping[State, Mapping[Observation, tuple[State, Action]]]] = {
    State.BARE: {
        Observation.MOTION: (State.LEADING, Action.NOTHING),
        Observation.CARD: (State.SHOWING, Action.LEAD),
        Observation.EMPTY: (State.BARE, Action.CLEAR),
    },
    State.LEADING: {
        Observation.CARD: (State.SHOWING, Action.LEAD),
        Observation.UNREADABLE: (State.SHOWING, Action.LEAD),
        Observation.SAME: (State.SHOWING, Action.REST),  # the pile was hidden, or the lights out
        Observation.EMPTY: (State.BARE, Action.CLEAR),
    },
    State.SHOWING: {
        Observation.MOTION: (State.STIRRED, Action.NOTHING),
        Observation.CARD: (State.SHOWING, Action.LAND),
        **_THROW,
        **_WON,
    },
    State.STIRRED: {
        Observation.HAND: (State.HIDDEN, Action.NOTHING),
        Observation.SUSPECT_HAND: (State.SCREENED, Action.NOTHING),
        Observation.LATE: (State.STIRRED, Action.DOUBT),
        **_THROW,
        **_UNREADABLE,
        **_OVER_THE_PILE,
        **_WON,
    },
    State.ARRIVING: {
        Observation.LATE: (State.ARRIVING, Action.DOUBT),
        Observation.HAND: (State.PINNED, Action.NOTHING),
        **_UNREADABLE,
        **_OVER_THE_PILE,
    },
    State.HIDDEN: {
        Observation.LATE: (State.HIDDEN, Action.DOUBT),
        Observation.MOTION: (State.STIRRED, Action.NOTHING),
        **_OVER_THE_PILE,
        **_WON,
    },
    State.SCREENED: {
        Observation.LATE: (State.SCREENED, Action.DOUBT),
        **_UNREADABLE,
        **_OVER_THE_PILE,
        **_WON,
    },
    State.PINNED: {
        **_OVER_THE_PILE,
        **_UNREADABLE,
        Observation.LATE: (State.BURIED, Action.GIVE_UP),
    },
    State.BURIED: {
        Observation.CARD: (State.SHOWING, Action.NAME),
        Observation.UNREADABLE: (State.SHOWING, Action.NAME),
        Observation.SAME: (State.SHOWING, Action.REST),
        Observation.EMPTY: (State.BARE, Action.CLEAR),
        **_WON,
    },
    State.TAKEN: {
        Observation.CARD: (State.SHOWING, Action.LEAD),
        Observation.EMPTY: (State.BARE, Action.CLEAR),
    },
}

# For how long each state may hold rulings back, because a card may have landed unread.
LONGEST_WAIT_US: Final[Mapping[State, int]] = {
    State.BARE: limits.LOOK_BACK_US,
    State.LEADING: limits.HELD_US,
    State.SHOWING: limits.LOOK_BACK_US,
    State.STIRRED: limits.HELD_US,
    State.ARRIVING: limits.HELD_US,
    State.HIDDEN: limits.HELD_US,
    State.SCREENED: limits.HELD_US,
    State.PINNED: limits.HELD_US,
    State.BURIED: limits.SLAP_US,
    State.TAKEN: limits.STIR_US,
}
