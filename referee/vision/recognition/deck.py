"""What the indices read so far show about the deck, and about the camera that sees it."""

import numpy as np

from referee.rules.cards import Rank
from referee.vision.recognition.pixels import Image
from referee.vision.recognition.signs import CLASSES, RANK_OF, SIGNS, SYMMETRIC

_V = SIGNS.index("V")
_AS_PRINTED = np.eye(len(Rank), dtype=np.float32)[list(RANK_OF.values())]
_COLOUR = 6  # levels between channels; compressing a grey picture leaves fewer
_MIRROR_SIGNS = 2  # one sign could be a strange one that looks like a mirror image
_SECOND_SIGN = 0.05  # the odds that a deck has two signs for one rank; high, for mixed decks


class DeckEvidence:
    """The evidence on the deck's signs, and on whether the camera is mirrored or colourless.

    `language` is `auto`, or else `dutch` or `french` to settle what V means.
    """

    def __init__(self, language: str = "auto") -> None:
        self.language = language
        self.mirrored = False
        self.coloured = False
        self._signs: set[str] = set()
        self._reversed: set[str] = set()  # the signs lately seen the unexpected way round

    def see_picture(self, picture: Image) -> None:
        if not self.coloured:
            sample = picture[::5, ::5]
            self.coloured = bool((np.ptp(sample, axis=2) > _COLOUR).mean() > 0.001)

    def see_sign(self, sign: str, *, reverse: bool) -> None:
        """Note a sign that was plain, either as expected or only the other way round."""
        self._signs.add(sign)
        if sign in SYMMETRIC:
            return
        self._reversed = self._reversed | {sign} if reverse else set()
        if len(self._reversed) >= _MIRROR_SIGNS:
            self.mirrored, self._reversed = not self.mirrored, set()

    def likeliest(self, classes: Image) -> Image:
        """The reader's chances, given the signs seen. Once A has been, a 7 is not taken for T."""
        known = {RANK_OF[sign] for sign in self._signs - {"V"}}
        odds = np.ones(CLASSES, np.float32)
        for at, sign in enumerate(SIGNS):
            if RANK_OF[sign] in known and sign not in self._signs and sign != "V":
                odds[at] = _SECOND_SIGN
        weighed = classes * odds
        chances: Image = weighed / (weighed.sum(1, keepdims=True) + 1e-9)
        return chances

    @property
    def v_is_queen(self) -> float:
        """The chance of it: a half when Dutch and French cards have both been seen."""
        if self.language != "auto":
            return float(self.language == "dutch")
        # B is also the jack of decks whose queen is D or Д, and whose king is K.
        dutch = "H" in self._signs or ("B" in self._signs and not self._signs & {"D", "Д", "K"})
        if not dutch:
            return 0
        return 0.5 if "R" in self._signs else 1

    def ranks(self, signs: Image) -> Image:
        """The chance of each rank, from rows of the chance of each sign."""
        meanings = _AS_PRINTED.copy()
        meanings[_V, [Rank.JACK, Rank.QUEEN]] = 1 - self.v_is_queen, self.v_is_queen
        ranks: Image = signs @ meanings
        return ranks
