"""Batches for each network, and what each is marked on."""

import cmath
import math
from collections.abc import Iterator, Sequence
from random import Random

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from referee.vision.recognition.pixels import (
    NO_SUIT,
    STRIDE,
    USUAL_SIZE,
    Image,
    Place,
    contrast,
    crop,
    peaks,
    upright,
)
from referee.vision.recognition.signs import CLASSES, NO_INDEX, SIGNS
from referee.vision.training.networks import IndexFinder
from referee.vision.training.scenes import SIDE, Label, Sample

Batch = tuple[Tensor, Tensor]
_WINDOW = 160
_CELLS = np.add.outer(np.arange(_WINDOW // STRIDE) * 1j, np.arange(_WINDOW // STRIDE))
_UNMARKED = -100  # a class that cross_entropy passes over
_EASY = {SIGNS.index(sign) for sign in ("A", "2", "4", "K", "V", "Kn", "E", "H", "JOKER")}


def _finder_example(rng: Random, scene: Sample, picture: Image) -> tuple[Image, Image]:
    """A window on the scene; and for each cell its score, the five figures, and their weight."""
    focus = rng.choice(scene.labels).place if scene.labels else Place(SIDE / 2 * (1 + 1j), 40)
    zoom = min(max(12 * 4.6 ** rng.random() / focus.size, 0.42), 1.2)
    small = cv2.resize(
        picture,
        None,
        fx=zoom,
        fy=zoom,
        interpolation=cv2.INTER_AREA if zoom < 0.6 else cv2.INTER_LINEAR,
    )
    room = max(small.shape[0] - _WINDOW, 0) / 2
    middle = (small.shape[0] - 1) / 2 * (1 + 1j)
    off = focus.centre * zoom - middle + complex(rng.uniform(-60, 60), rng.uniform(-60, 60))
    origin = middle + complex(min(max(off.real, -room), room), min(max(off.imag, -room), room))
    turn = 1j ** rng.randrange(4)
    target = np.zeros((7, *_CELLS.shape), np.float32)
    for (centre, down), sign, _, showing, whole in scene.labels:
        moved = (centre + 0.5 + 0.5j) * zoom - 0.5 - 0.5j - origin
        offset = (moved / turn + (_WINDOW - 1) / 2 * (1 + 1j)) / STRIDE - _CELLS
        distance = np.abs(offset)
        heat = np.exp(-(distance**2) / 1.2)
        if sign == NO_INDEX or not whole:
            np.maximum(target[0], heat * showing * 0.9, out=target[0])
            continue
        np.maximum(target[0], heat, out=target[0])
        if distance.min() < 0.75:
            target[0].flat[distance.argmin()] = 1
        near, heading = distance < 1.3, down / turn / abs(down)
        target[1, near], target[2, near] = offset[near].real, offset[near].imag
        target[3:6, near] = [
            [heading.real],
            [heading.imag],
            [math.log(abs(down) * zoom / USUAL_SIZE)],
        ]
        target[6, near] = heat[near]
    return contrast(upright(small, origin, 1j * turn, _WINDOW, _WINDOW))[None], target


def finder_batches(rng: Random, scenes: Sequence[Sample]) -> Iterator[Batch]:
    while True:
        examples = [
            _finder_example(rng, scene, scene.picture()) for scene in rng.sample(scenes, 16)
        ]
        inputs, targets = zip(*examples, strict=True)
        yield torch.from_numpy(np.stack(inputs)), torch.from_numpy(np.stack(targets))


def finder_loss(cells: Tensor, target: Tensor) -> Tensor:
    """A focal loss on the scores, as in CenterNet, and an absolute one on the figures."""
    score, heat, weight = cells[:, 0], target[:, 0], target[:, 6]
    chance, hit = score.sigmoid(), heat == 1
    missed = -functional.logsigmoid(score) * (1 - chance) ** 2
    imagined = -functional.logsigmoid(-score) * chance**2 * (1 - heat) ** 4
    errors = (cells[:, 1:] - target[:, 1:6]).abs() * torch.tensor([0.6, 0.6, 1.5, 1.5, 1.5])[
        :, None, None
    ]
    found = torch.where(hit, missed, imagined).sum() / hit.sum().clamp(min=1)
    return found + (errors.sum(1) * weight).sum() / weight.sum().clamp(min=1)


def with_false_hits(finder: IndexFinder, scene: Sample) -> Sample:
    """The scene, with what the finder takes for indices labelled as none."""
    picture, zoom = scene.picture(), 0.625
    small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    with torch.no_grad():
        cells = finder(torch.from_numpy(contrast(small))[None, None])[0].numpy()
    hits = [Place(centre / zoom, down / zoom) for centre, down in peaks(cells, 0.04, 14)]
    false = [Label(hit, NO_INDEX, NO_SUIT, 0) for hit in hits if _clear_of(hit, scene.labels)]
    return scene._replace(labels=scene.labels + false[:3])


def _clear_of(place: Place, labels: Sequence[Label]) -> bool:
    return all(abs(place.centre - real.centre) > 0.4 * real.size for real, *_ in labels)


def _reader_examples(rng: Random, scene: Sample) -> Iterator[tuple[Image, list[float]]]:
    picture = scene.picture()
    for label in scene.labels:
        sign, suit = label.sign, label.suit
        if rng.random() < (0.55 if sign == NO_INDEX else 0.6 if sign in _EASY else 0):
            continue
        wide = rng.choice((0.5, 1, 1.5))
        shift = complex(rng.gauss(0, 0.05), rng.gauss(0, 0.05)) * wide
        twist = complex(rng.gauss(0, 0.1), rng.gauss(0, 0.13)) * wide
        if rng.random() < 0.07:  # a six that the finder has upside down must not be a nine
            twist += 1j * rng.choice((math.pi, rng.uniform(1.1, 2 * math.pi - 1.1)))
            sign = NO_INDEX
        back = -shift / cmath.exp(twist)
        figures = [back.real, back.imag, -twist.real, -twist.imag]
        patch = crop(picture, label.place.nudged(shift, twist))
        if rng.random() < 0.3:  # as by a camera that dulls colours, or that drowns thin strokes
            grey = cv2.cvtColor(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
            dull = rng.uniform(0, 0.55) if rng.random() < 0.85 else 1
            patch = cv2.addWeighted(patch, 1 - dull, grey, dull, 0)
            patch = (255 * (patch / np.float32(255)) ** rng.uniform(0.6, 1.7)).astype(np.uint8)
        yield patch, [sign, _UNMARKED if sign == NO_INDEX else suit, *figures]


def reader_batches(rng: Random, scenes: Sequence[Sample]) -> Iterator[Batch]:
    while True:
        # Several crops from each picture that is decoded, spread over several batches.
        pool = [
            one
            for scene in rng.sample(scenes, min(500, len(scenes)))
            for one in _reader_examples(rng, scene)
        ]
        rng.shuffle(pool)
        for start in range(0, len(pool) - 95, 96):
            crops, targets = zip(*pool[start : start + 96], strict=True)
            yield torch.from_numpy(np.stack(crops)), torch.tensor(targets)


def reader_loss(scores: Tensor, target: Tensor) -> Tensor:
    signs, suits, nudges = scores.split([CLASSES, NO_SUIT + 1, 4], 1)
    real = target[:, 0] != NO_INDEX
    return (
        functional.cross_entropy(signs, target[:, 0].long(), label_smoothing=0.005)
        + functional.cross_entropy(suits, target[:, 1].long(), label_smoothing=0.005)
        + 2 * (nudges[real] - target[real, 2:]).abs().mean()
    )
