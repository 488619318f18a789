"""Draw the scenes, train the finder, then train the reader on the finder's mistakes too."""

import argparse
import itertools
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import cv2
import torch
from torch import Tensor, nn

from referee._errors import RefereeError
from referee.vision._pixels import CROP_HEIGHT, CROP_WIDTH
from referee.vision.training import _lessons
from referee.vision.training._faces import Printer
from referee.vision.training._glyphs import Glyphs
from referee.vision.training._networks import Finder, Reader, export
from referee.vision.training._scenes import scenes

SCENES = 14_000
FINDER_STEPS = 10_000
READER_STEPS = 18_000


def _say(text: str) -> None:
    print(f"{time.process_time() / 60:5.1f} CPU minutes: {text}", flush=True)


def _teach(
    network: nn.Module,
    batches: Iterator[_lessons.Batch],
    loss_of: Callable[[Tensor, Tensor], Tensor],
    steps: int,
) -> None:
    network.to(memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, steps, pct_start=0.1)
    halved = bool(torch.cpu._is_avx512_bf16_supported())  # twice as fast there, and slow elsewhere
    losses = []
    for step, (inputs, target) in enumerate(itertools.islice(batches, steps), 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=halved):
            outputs = network(inputs)
        loss = loss_of(outputs.float(), target)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 1000 == 0 or step == steps:
            _say(f"{type(network).__name__} {step}/{steps}, loss {sum(losses) / len(losses):.3f}")
            losses.clear()
    network.eval()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m referee.vision.training", description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parents[1] / "model")
    parser.add_argument("--fonts", type=Path, default=Path("/usr/share"), help="searched in depth")
    parser.add_argument("--effort", type=float, default=1, help="0.01 tries it out in a minute")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not 0.005 <= options.effort <= 20 or options.threads < 1:
        parser.error("give an effort from 0.005 to 20, and at least one thread")
    options.out.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    torch.manual_seed(options.seed)
    rng = Random(options.seed)

    printer = Printer(Glyphs(options.fonts))
    drawn = list(itertools.islice(scenes(rng, printer), round(SCENES * options.effort)))
    _say(f"{len(drawn)} scenes")
    finder, reader = Finder(), Reader()
    batches = _lessons.finder_batches(rng, drawn)
    _teach(finder, batches, _lessons.finder_loss, round(FINDER_STEPS * options.effort))
    drawn = [_lessons.with_false_hits(finder, scene) for scene in drawn]
    batches = _lessons.reader_batches(rng, drawn)
    _teach(reader, batches, _lessons.reader_loss, round(READER_STEPS * options.effort))

    export(finder, torch.zeros(1, 1, 64, 64), [2, 3], options.out / "finder.onnx")
    crops = torch.zeros(2, CROP_HEIGHT, CROP_WIDTH, 3, dtype=torch.uint8)
    export(reader, crops, [0], options.out / "reader.onnx")
    _say(f"written to {options.out}")


if __name__ == "__main__":
    try:
        main()
    except (RefereeError, OSError) as error:
        sys.exit(str(error))
