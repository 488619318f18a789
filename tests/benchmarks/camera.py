"""What the camera costs, and what upsets it: `python -m tests.benchmarks.camera [PHOTOS]`.

The film's cards are cut-outs from a folder in PHOTOS that has one photograph of each card, named
like `10H.jpg`, or else drawn cards.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path
from random import Random

import cv2

from referee.messages.outputs import AimCamera
from referee.rules.cards import DECK
from referee.runtime.source import clock_us
from referee.vision.camera import Camera
from referee.vision.capture.frames import Frame, video
from referee.vision.messages import Area
from referee.vision.pace import search_seconds
from referee.vision.recognition.model import Model, scaled
from referee.vision.scan import scan_file
from referee.vision.tracking.tracker import Tracker
from referee.vision.watcher import Watcher
from tests.benchmarks.program import megabytes
from tests.vision.decks import drawn_deck, photographed_deck
from tests.vision.film import RATE, Film
from tests.vision.studio import Room
from tests.vision.upsets import UPSETS

PI_4 = 10  # times slower than a core of this machine: an estimate


def row(measure, figure, target=""):
    print(f"{measure:<52}{figure:<28}{target}", flush=True)


def share(count, of):
    return f"{count} of {of} ({count / max(of, 1):.1%})"


def charged(work, *arguments):
    """What it returns, and the microseconds that a Pi 4 would spend on it."""
    began = time.process_time()
    return work(*arguments), (time.process_time() - began) * PI_4 * 1e6


def brisk_film(path, deck, seconds=30):
    """Two cards a second, and a slap and a pick-up after every twelve."""
    rng = Random(100)
    film, time_s = Film(rng, deck, 260, cloth=(50, 95, 35), room=Room((800, 600))), 0.5
    for count, card in enumerate(rng.sample(DECK, len(DECK)), 1):
        film.lay(time_s, card, count % 3)
        time_s += 0.5
        if count % 12 == 0:
            film.knock(time_s - 0.1)
            film.slap(time_s + 0.3, 1, 0.2, takes=True)
            time_s += 1.2
    clip = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), RATE, (800, 600))
    for _, picture in film.frames(seconds):
        clip.write(picture)
    clip.release()
    return picture


def decode(path):
    capture = cv2.VideoCapture(str(path))
    while capture.read()[0]:
        pass


def scanned(path):
    yield from scan_file(path, Area())


def costs(model, deck):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "brisk.avi")
        picture = brisk_film(path, deck)
        # The best of three each, in turn, since other work on the machine slows either.
        runs = [(charged(decode, path), charged(list, scanned(path))) for _ in range(3)]
        decoding_us, scanning_us = (min(run[n][1] for run in runs) for n in (0, 1))
        cards = runs[0][1][0]
        row(
            "baseline: decoding a brisk 800×600 film",
            f"{decoding_us / PI_4 / 30e3:.0f} ms a second",
        )
        row(
            f"  scanning it ({len(cards)} cards)",
            f"{scanning_us / decoding_us:.2f} times that",
            "2",
        )
        watcher = Watcher(model)
        live_s = sum(charged(watcher.see, frame)[1] for frame in video(path)) / PI_4 / 30e6
        searches = live_s / search_seconds(model, picture)
        row("  watching it live, without decoding", f"{live_s * 1000:.0f} ms a second")
        row("  the same, in whole searches by the finder", f"{searches:.0f} a second")
        camera = Camera(str(path)).open()
        camera.take(AimCamera(previewing=True))
        camera.collect(clock_us())  # which starts its process
        time.sleep(10)
        lists = Path(f"/proc/{os.getpid()}/task").glob("*/children")
        peak_mb = megabytes("".join(file.read_text() for file in lists).strip(), "VmHWM")
        camera.close()
    row("the camera's process: peak memory", f"{peak_mb:.0f} MB", "250 MB")


def upset_photographs(model, photos):
    """Nothing is played in these clips, so any card after the first second is a phantom."""
    paths = sorted(path for path in photos.rglob("*") if path.suffix.lower() == ".jpg")
    pictures = [scaled(cv2.imread(str(path)), 800) for path in paths[:: len(paths) // 25 or 1][:25]]
    for name, upset in UPSETS.items():
        phantoms = 0
        for picture in pictures:
            tracker = Tracker(model)
            frames = (Frame(n * 10**6 // RATE, upset(picture, n / RATE - 1)) for n in range(75))
            told = [card for frame in frames for card in tracker.see(frame)] + tracker.finish()
            phantoms += any(card.us > 900_000 and hasattr(card, "sure") for card in told)
        row(f"photographs {name}: clips with a phantom", share(phantoms, len(pictures)), "0")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, nargs="?")
    options = parser.parse_args()
    model = Model()
    row("measure", "figure", "target")
    costs(model, (options.photos and photographed_deck(options.photos)) or drawn_deck())
    if options.photos:
        upset_photographs(model, options.photos)


if __name__ == "__main__":
    main()
