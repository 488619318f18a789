"""What is wrong with the camera's view, in words for whoever is setting it up."""

import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from referee.text.wording import Text
from referee.vision.recognition.model import Index, scaled
from referee.vision.recognition.pixels import Image, crop

NO_CARD = Text("No card in view: lay one face up in the pile's area")
TOO_DARK = Text("Too dark: add a lamp")
TOO_SMALL = Text("Cards too small: lower the camera")
BLURRED = Text("Blurred: focus the camera, or raise it")


def _brightest(picture: Image) -> float:
    return float(np.percentile(scaled(picture, 40).max(2), 99))


def blacked_out(picture: Image) -> bool:
    step = max(picture.shape[1] // 40, 1)
    return bool(cv2.blur(picture[::step, ::step], (3, 3)).max() < 24)


def _sharpness(picture: Image, index: Index) -> float:
    """The steepest edges of an index, as a share of its contrast."""
    green = cv2.GaussianBlur(
        crop(picture, index.place)[4:-4, 4:-4, 1].astype(np.float32), (3, 3), 0
    )
    slope = np.hypot(*np.gradient(green))
    paper = float(np.percentile(green, 90))
    return float(np.percentile(slope, 95)) / (paper + 1)


def warnings(picture: Image, indices: Sequence[Index]) -> tuple[Text, ...]:
    """What is wrong with a picture in which these indices were read."""
    found = [TOO_DARK] if _brightest(picture) < 70 else []
    indices = [index for index in indices if index.ranks.sum() > 0.5]
    if not indices:
        return (*found, NO_CARD)
    if statistics.median(index.place.size for index in indices) < 25:
        found.append(TOO_SMALL)
    elif max(_sharpness(picture, index) for index in indices) < 0.14:
        found.append(BLURRED)
    return tuple(found)
