"""The two networks: one finds corner indices, the other reads them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import onnxruntime

from referee._errors import RefereeError
from referee.vision._pixels import NO_RANK, NO_SUIT, Image, Place, contrast, crop, peaks

FOLDER = Path(__file__).with_name("model")
_FAINTEST = 0.1  # the finder is generous, since the reader has the last word
_PALEST_INK = 0.8  # against its paper


class Index(NamedTuple):
    place: Place
    ranks: Image  # the chance of each Rank; what they lack of 1 is the chance of no index
    suits: Image  # the chance of each Suit, spread evenly as far as the suit is hidden


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the other cores are the buttons' and the screen's
    options.enable_mem_pattern = False  # it would keep a plan for every size of input
    try:
        return onnxruntime.InferenceSession(path.read_bytes(), options, ["CPUExecutionProvider"])
    except Exception as error:  # the runtime's errors share no narrower base
        raise RefereeError(f"{path}: the camera's model is unreadable; install again") from error


def _chances(scores: Image) -> Image:
    powers = np.exp(scores - scores.max(1, keepdims=True))
    chances: Image = powers / powers.sum(1, keepdims=True)
    return chances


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
    def __init__(self, folder: Path = FOLDER) -> None:
        cv2.setNumThreads(1)
        self._finder = _session(folder / "finder.onnx")
        self._reader = _session(folder / "reader.onnx")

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
        if not places:
            return []
        crops = np.stack([crop(picture, place) for place in places])
        (scores,) = self._reader.run(None, {"input": crops})
        ranks, suits, nudges = np.split(scores, [NO_RANK + 1, NO_RANK + NO_SUIT + 2], 1)
        ranks, suits = _chances(ranks)[:, :NO_RANK], _chances(suits)
        # The reader evens out contrast, and would find letters in the grain of a table.
        green = crops[:, 6:-6, 4:-4, 1].reshape(len(crops), -1)
        ranks[green.min(1) > _PALEST_INK * green.max(1) - 8] = 0
        suits = suits[:, :NO_SUIT] + suits[:, NO_SUIT:] / NO_SUIT
        return [
            Index(place.nudged(complex(x, y), complex(grow, turn)), rank, suit)
            for place, rank, suit, (x, y, grow, turn) in zip(
                places, ranks, suits, nudges.clip(-0.5, 0.5).tolist(), strict=True
            )
        ]
