"""Draw the scenes, train the finder, then train the reader on the finder's mistakes too."""

import argparse
import itertools
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import torch
from torch import Tensor, nn

from referee.errors import RefereeError
from referee.vision.training import files, lessons
from referee.vision.training.faces import Printer
from referee.vision.training.glyphs import Glyphs
from referee.vision.training.networks import IndexFinder, IndexReader
from referee.vision.training.scenes import scenes

SCENES = 14_000
_RATE = 4e-3


class _Course(NamedTuple):
    """How one network is taught."""

    name: str
    loss_of: Callable[[Tensor, Tensor], Tensor]
    free_axes: list[int]
    steps: int  # from nothing
    further_steps: int  # from --start
    further_rate: float


_FINDER = _Course("finder", lessons.finder_loss, [2, 3], 10_000, 2_500, 8e-4)
_READER = _Course("reader", lessons.reader_loss, [0], 24_000, 10_000, 1.5e-3)


def _say(text: str) -> None:
    print(f"{time.process_time() / 60:5.1f} CPU minutes: {text}", flush=True)


def _teach(
    network: nn.Module,
    batches: Iterator[lessons.Batch],
    course: _Course,
    options: argparse.Namespace,
) -> None:
    """Train the network, and keep it in floating point as it goes."""
    file = f"{course.name}.onnx"
    example, _ = next(batches)
    steps, rate = course.steps, _RATE
    if options.start:
        files.resume(network, options.start / file, example)
        steps, rate = course.further_steps, course.further_rate
    steps = round(steps * options.effort)
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, steps, pct_start=0.1)
    halved = bool(torch.cpu._is_avx512_bf16_supported())  # twice as fast there, and slow elsewhere
    losses = []
    for step, (inputs, target) in enumerate(itertools.islice(batches, steps), 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=halved):
            outputs = network(inputs)
        loss = course.loss_of(outputs.float(), target)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 1000 == 0 or step == steps:
            _say(f"{course.name} {step}/{steps}, loss {sum(losses) / len(losses):.3f}")
            losses.clear()
            files.export(network, example[:1], course.free_axes, options.keep / file)
    network.eval()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m referee.vision.training", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "model")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share"), help="searched in depth")
    parser.add_argument("--effort", type=float, default=1, help="0.01 tries it out in a minute")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the networks in floating point")
    parser.add_argument("--start", type=Path, help="train further the networks kept in this folder")
    options = parser.parse_args()
    if not 0.005 <= options.effort <= 20 or options.threads < 1:
        parser.error("give an effort from 0.005 to 20, and at least one thread")
    with tempfile.TemporaryDirectory() as scratch:
        options.keep = options.keep or Path(scratch)
        _train(options)


def _train(options: argparse.Namespace) -> None:
    for folder in options.out, options.keep:
        folder.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    torch.manual_seed(options.seed)
    rng = Random(options.seed)

    printer = Printer(Glyphs(options.fonts))
    drawn = list(itertools.islice(scenes(rng, printer), round(SCENES * options.effort)))
    _say(f"{len(drawn)} scenes")
    finder, reader = IndexFinder(), IndexReader()
    _teach(finder, lessons.finder_batches(rng, drawn), _FINDER, options)
    drawn = [lessons.with_false_hits(finder, scene) for scene in drawn]
    _teach(reader, lessons.reader_batches(rng, drawn), _READER, options)

    windows = (inputs[:1] for inputs, _ in lessons.finder_batches(rng, drawn))
    crops = (inputs for inputs, _ in lessons.reader_batches(rng, drawn))
    for file, examples in ("finder.onnx", windows), ("reader.onnx", crops):
        files.quantise(options.keep / file, itertools.islice(examples, 50), options.out / file)
    _say(f"written to {options.out}")


if __name__ == "__main__":
    try:
        main()
    except (RefereeError, OSError) as error:
        sys.exit(str(error))
