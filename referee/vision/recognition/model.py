"""The two networks: one finds corner indices, the other reads them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import onnxruntime

from referee.errors import RefereeError
from referee.rules.cards import Rank
from referee.text.wording import Text
from referee.vision.recognition.deck import DeckEvidence
from referee.vision.recognition.pixels import NO_SUIT, Image, Place, contrast, crop, peaks
from referee.vision.recognition.signs import CLASSES, MIRRORED, NO_INDEX, SIGNS, STRANGE
from referee.vision.recognition.taught import TaughtCards, TaughtSighting

FOLDER = Path(__file__).parents[1] / "model"
_FAINTEST = 0.1  # the finder is generous, since the reader has the last word
_PALEST_INK = 0.8  # against its paper
_PALEST_YELLOW = 0.6  # the same in blue light, since yellow hardly shows in green
_CLEAR = 0.9  # a sign read with this chance is evidence about the deck
_PLAIN = 0.97  # with this, it can show up a mirror, or overrule a taught card's picture

# How much rarer these are on a table than in training, as logarithms. A K beside a pip is like Kn.
_RARER = {STRANGE: 1, MIRRORED: 0.5, SIGNS.index("Kn"): 1.5}

# The guess at a strange sign: with a suit under it, its likeness or a court; with none, a joker.
_COURT, _JOKER = np.zeros((2, len(Rank)), np.float32)
_COURT[[Rank.JACK, Rank.QUEEN, Rank.KING]] = 0.6, 0.2, 0.2
_JOKER[[Rank.JOKER, Rank.JACK, Rank.QUEEN, Rank.KING]] = 0.61, 0.13, 0.13, 0.13


class Index(NamedTuple):
    """The rank and suit in one corner of a card, as read."""

    place: Place
    ranks: Image  # the chance of each Rank; what they lack of 1 is the chance of no index
    suits: Image  # the chance of each Suit, spread evenly as far as the suit is hidden
    suspicion: float = 0  # the chance that it is a strange sign, or a mirror image
    colourless: bool = False


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the other cores are the buttons' and the screen's
    options.enable_mem_pattern = False  # it would keep a plan for every size of input
    try:
        return onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
    except Exception as error:  # the runtime's errors share no narrower base
        raise RefereeError(
            Text("{path}: the camera's model is unreadable; install again", path=path)
        ) from error


def _chances(scores: Image) -> Image:
    powers = np.exp(scores - scores.max(1, keepdims=True))
    chances: Image = powers / powers.sum(1, keepdims=True)
    return chances


def _inkless(crops: Image) -> Image:
    """Which crops hold no ink. The reader evens out contrast, so it finds letters in wood."""
    blue, green = crops[:, 6:-6, 4:-4, :2].reshape(len(crops), -1, 2).transpose(2, 0, 1)
    yellow_ink = (blue.min(1) < _PALEST_YELLOW * blue.max(1)) & (blue.max(1) > 0.7 * green.max(1))
    inkless: Image = (green.min(1) > _PALEST_INK * green.max(1) - 8) & ~yellow_ink
    return inkless


def scaled(picture: Image, side: float) -> Image:
    """The picture with `side` pixels along its longer side."""
    zoom = side / max(picture.shape[:2])
    size = max(round(picture.shape[1] * zoom), 1), max(round(picture.shape[0] * zoom), 1)
    # Halving is many times faster than shrinking by area to any other size.
    while picture.shape[1] >= 2 * size[0] and picture.shape[0] >= 2 * size[1]:
        picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return cv2.resize(picture, size)


def distinct(indices: Sequence[Index]) -> list[Index]:
    """The best reading of each index, where several found the same one."""
    kept: list[Index] = []
    for index in sorted(indices, key=lambda index: -index.ranks.max() * (3 + index.suits.max())):
        centre, size = index.place.centre, index.place.size
        if all(abs(centre - place.centre) > 0.33 * max(size, place.size) for place, *_ in kept):
            kept.append(index)
    return kept


class Model:
    """The networks, and what they have found out about the deck and the camera."""

    def __init__(self, folder: Path = FOLDER) -> None:
        cv2.setNumThreads(1)
        self._finder = _session(folder / "finder.onnx")
        self._reader = _session(folder / "reader.onnx")
        self.deck = DeckEvidence()
        self.taught = TaughtCards()

    def find(self, picture: Image, side: float, most: int) -> list[Place]:
        """Likely indices, of 12 to 55 pixels once the picture's longer side is `side`."""
        small = scaled(picture, side)
        zoom = max(picture.shape[:2]) / max(small.shape[:2])
        (cells,) = self._finder.run(None, {"input": contrast(small)[None, None]})
        half = 0.5 + 0.5j
        return [
            Place((centre + half) * zoom - half, down * zoom)
            for centre, down in peaks(cells[0], _FAINTEST, most)
        ]

    def read(self, picture: Image, places: Sequence[Place]) -> list[Index]:
        """What is at each place. A mirror image is turned round, and is suspect until usual."""
        if not places:
            return []
        self.deck.see_picture(picture)
        crops = np.stack([crop(picture, place) for place in places])
        mirrored = self.deck.mirrored
        signs, suits, nudges = self._classify(crops, flip=mirrored)
        reverse = signs[:, MIRRORED] > 0.5
        if reverse.any():
            again = self._classify(crops[reverse], flip=not mirrored)
            signs[reverse], suits[reverse], nudges[reverse] = again
        least = np.minimum(signs[:, :STRANGE].max(1), suits[:, :NO_SUIT].max(1))
        for row in np.flatnonzero(least > np.where(reverse, _PLAIN, _CLEAR)):
            self.deck.see_sign(SIGNS[signs[row].argmax()], reverse=reverse[row])
        signs = self.deck.likeliest(signs)
        strange, hidden = signs[:, STRANGE:NO_INDEX].sum(1), suits[:, NO_SUIT:]
        ranks = self.deck.ranks(signs[:, :STRANGE])
        likeness = ranks + 0.1 * _COURT
        likeness /= likeness.sum(1, keepdims=True)
        ranks += strange[:, None] * (hidden * _JOKER + (1 - hidden) * likeness)
        suspicions = np.where(reverse, 1, strange)
        suits = suits[:, :NO_SUIT] + hidden / NO_SUIT
        grey = not self.deck.coloured
        return [
            Index(place.nudged(complex(x, y), complex(grow, turn)), rank, suit, suspicion, grey)
            for place, rank, suit, suspicion, (x, y, grow, turn) in zip(
                places, ranks, suits, suspicions.tolist(), nudges.tolist(), strict=True
            )
        ]

    def with_taught(self, picture: Image, indices: list[Index]) -> list[Index]:
        """The indices, with those on each taught card in view replaced by two that name it."""
        for card in self.taught.find(picture):
            own = [index for index in indices if card.has_corner_at(index.place.centre)]
            if self._printed_otherwise(card, own):
                continue
            suits = np.prod([np.ones(NO_SUIT), *(index.suits + 1e-3 for index in own)], 0)
            self.deck.see_picture(picture)
            ranks, grey = np.eye(len(Rank))[card.rank], not self.deck.coloured
            indices = [index for index in indices if not card.holds(index.place.centre)]
            indices += [Index(at, ranks, suits / suits.sum(), 0, grey) for at in card.corners]
        return indices

    def _printed_otherwise(self, card: TaughtSighting, indices: list[Index]) -> bool:
        """Whether a plain index shows this to be another card with much the same picture."""
        plain = [index for index in indices if index.ranks.max() > _PLAIN]
        stored = self.read(card.face, [card.on_face(index.place) for index in plain])
        return any(now.ranks @ then.ranks < 0.25 for now, then in zip(plain, stored, strict=True))

    def _classify(self, crops: Image, *, flip: bool) -> tuple[Image, Image, Image]:
        """For each crop: the chance of each class and of each suit, and a nudge to centre it."""
        (scores,) = self._reader.run(None, {"input": crops[:, :, ::-1].copy() if flip else crops})
        signs, suits, nudges = np.split(scores, [CLASSES, CLASSES + NO_SUIT + 1], 1)
        signs[:, list(_RARER)] -= list(_RARER.values())
        signs = _chances(signs)
        signs[_inkless(crops)] = 0
        if flip:
            nudges = nudges * (1, -1, 1, -1)
        return signs, _chances(suits), nudges.clip(-0.5, 0.5)
