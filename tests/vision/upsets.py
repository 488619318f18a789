"""What can happen to a picture though nothing is played. Each begins at time 0, in seconds."""

import math

import cv2
import numpy as np


def _dimmed(picture, time):
    return picture // 2 if 0 <= time < 0.8 else picture


def _brightened(picture, time):
    return cv2.convertScaleAbs(picture, alpha=1.4) if time >= 0 else picture


def _shaken(picture, time):
    if not 0 <= time < 0.8:
        return picture
    shift = np.array([[1, 0, 12 * math.cos(time * 55)], [0, 1, 12 * math.sin(time * 70)]])
    return cv2.warpAffine(picture, shift, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


UPSETS = {"dimmed": _dimmed, "brightened": _brightened, "shaken": _shaken}
