"""Set operations on masks. A mask is a tiny picture, each of whose cells is 0 or not."""

import cv2

from referee.vision.recognition.pixels import Image
from referee.vision.tracking import limits


def both(first: Image, *others: Image) -> Image:
    """The cells that are in every one of the masks."""
    for other in others:
        first = cv2.min(first, other)
    return first


def without(mask: Image, other: Image) -> Image:
    return cv2.min(mask, cv2.threshold(other, 0, 255, cv2.THRESH_BINARY_INV)[1])


def some(mask: Image) -> bool:
    """Whether the mask has more cells than noise would give it."""
    return cv2.countNonZero(mask) >= limits.FEW_CELLS
