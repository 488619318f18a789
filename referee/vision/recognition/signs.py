"""The signs that decks print for their ranks, which are the reader's classes."""

from referee.rules.cards import Rank

# The Russian jack and king look like B and K. V is a queen only in a Dutch deck.
RANK_OF = {str(rank): rank for rank in Rank} | {
    "1": Rank.ACE,  # French
    "E": Rank.ACE,  # Scandinavian
    "T": Rank.ACE,  # Russian
    "B": Rank.JACK,  # German, Dutch, Danish and Russian
    "V": Rank.JACK,  # French
    "Kn": Rank.JACK,  # Scandinavian
    "D": Rank.QUEEN,  # German, French and Scandinavian
    "Д": Rank.QUEEN,  # Russian
    "R": Rank.KING,  # French
    "H": Rank.KING,  # Dutch
}
SIGNS = tuple(RANK_OF)

# The reader's classes are SIGNS, and then these.
STRANGE = len(SIGNS)  # an index with some other sign
MIRRORED = STRANGE + 1  # the mirror image of a sign
NO_INDEX = MIRRORED + 1
CLASSES = NO_INDEX + 1

SYMMETRIC = frozenset({"A", "8", "Q", "1", "T", "V", "Д", "H"})  # or too nearly so to tell
