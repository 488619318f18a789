"""How well and how fast the camera follows play: `python -m tests.benchmarks.camera [PHOTOS]`.

Games are played with the decks of Debian's `gnome-cards-data` that the tracker was not tuned on,
and with cut-outs from a folder in PHOTOS that has one photograph of each card, named like
`10H.jpg`. Without either they are played with drawn cards, which is an easier test.
"""

import argparse
import os
import shutil
import statistics
import tempfile
import time
from collections import Counter, defaultdict, deque
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from referee.messages.outputs import AimCamera
from referee.rules.cards import DECK
from referee.vision.camera import Camera
from referee.vision.capture.backlog import thin
from referee.vision.capture.frames import Frame, video
from referee.vision.messages import Area, CameraRequest
from referee.vision.pace import search_seconds
from referee.vision.recognition.model import Model, scaled
from referee.vision.scan import scan_file
from referee.vision.tracking.tracker import Tracker
from referee.vision.watcher import Watcher
from tests.benchmarks.camera_games import TABLES, Game, card_score, slap_score
from tests.benchmarks.program import megabytes
from tests.vision.decks import drawn_deck, photographed_deck, sheet_deck
from tests.vision.film import RATE, Film
from tests.vision.studio import Room
from tests.vision.upsets import UPSETS

PI_4 = 10  # times slower than a core of this machine: an estimate
SHEETS = Path("/usr/share/aisleriot/cards")
UNTUNED = "atlasnye_skat", "berlin", "lattmann", "slavic_costumes"


def row(measure, figure, target=""):
    print(f"{measure:<52}{figure:<28}{target}", flush=True)


def share(count, of):
    return f"{count} of {of} ({count / max(of, 1):.1%})"


class Taken(NamedTuple):
    """A frame, as a webcam sends it."""

    us: int
    jpeg: np.ndarray


def filmed(game, cache):
    if cache and cache.exists():
        with np.load(cache) as frames:
            return [Taken(int(us), frames[us]) for us in frames]
    quality = cv2.IMWRITE_JPEG_QUALITY, 80
    frames = game.film.frames(game.seconds)
    taken = [Taken(us, cv2.imencode(".jpg", picture, quality)[1]) for us, picture in frames]
    if cache:
        cache.parent.mkdir(parents=True, exist_ok=True)
        np.savez(cache, **{str(us): jpeg for us, jpeg in taken})
    return taken


def charged(work, *arguments):
    """What it returns, and the microseconds that a Pi 4 would spend on it."""
    began = time.process_time()
    return work(*arguments), (time.process_time() - began) * PI_4 * 1e6


def decoded(taken):
    """Each frame, and when the first core has it ready."""
    ready_us = 0
    for us, jpeg in taken:
        picture, cost_us = charged(cv2.imdecode, jpeg, cv2.IMREAD_COLOR)
        ready_us = max(ready_us, us) + cost_us
        yield ready_us, Frame(us, picture)


def watch(model, game, taken, score, waits):
    """What the second core reports. It hears of each ruling when the box would have made it."""
    watcher, request, seen, through_us = Watcher(model), CameraRequest(), [], -1e9
    frames, backlog, now_us = decoded(taken), deque(), 0
    coming = next(frames)
    score["frames"] += len(taken)
    while coming or backlog:
        while coming and (coming[0] <= now_us or not backlog):
            now_us = max(now_us, coming[0])
            backlog.append(coming[1])
            thin(backlog)
            coming = next(frames, None)
        won_us = max((us for us in game.wins_us if us <= through_us), default=None)
        paid_us = max((one.us for one in game.penalties if one.us <= through_us), default=None)
        watcher.follow(request._replace(won_us=won_us, penalty_us=paid_us))
        news, cost_us = charged(watcher.see, backlog.popleft())
        now_us += cost_us
        score.update(watched=1, busy_us=cost_us)
        assert all(card.us > through_us for card in news.cards), "a card broke the promise"
        waits += [now_us - one.us for one in game.slaps if through_us < one.us <= news.through_us]
        seen, through_us = [*seen, *news.cards], news.through_us
    score["film_us"] += now_us
    return seen + watcher.finish()


def games(title, decks, seeds, options, **camera):
    by_table, by_deck, waits = defaultdict(Counter), defaultdict(Counter), []
    for seed in seeds:
        name = list(decks)[seed % len(decks)]
        game, score = Game(seed, decks[name], options.seconds, **camera), Counter()
        label = f"{seed}-{name}-{options.seconds}-{game.film.room.rate}.npz"
        taken = filmed(game, options.films and options.films / label)
        seen = watch(Model(), game, taken, score, waits)
        score += card_score(game.cards, seen) + slap_score(game, seen)
        by_table[game.table] += score
        by_deck[name] += score
    score = sum(by_table.values(), Counter())
    cards, slaps = score["cards"], score["slaps"]
    print(f"{title}: {len(seeds)} games, each step charged {PI_4} times its CPU time, on two cores")
    row("cards right, sure and in order", share(score["right"], cards), "99.8%")
    for name, part in [*((f"{it} tables", by_table[it]) for it in TABLES), *by_deck.items()]:
        row(f"  {name}", share(part["right"], part["cards"]))
    for name in "suit right", "unsure", "named right later", "wrong", "missed":
        row(f"  {name}", share(score[name], cards))
    row("  phantoms", f"{score['phantom']} ({score['sure phantom']} sure)", "1 in 2,000")
    row("  landed within its window", share(score["in its window"], score["dated"]))
    row("  dated to 33 ms", share(score["within a frame"], score["dated"]))
    row("penalty cards named", share(score["penalty named"], score["penalties"]))
    row("  misnamed", str(score["penalty misnamed"]), "0")
    row("slaps ruled wrongly without asking", share(score["ruled wrongly"], slaps), "0")
    row("slaps asked about", share(score["asked"], slaps), "3%")
    for why in "for a penalty card", "at a landing", "for an unsure card":
        row(f"  {why}", str(score[f"asked {why}"]))
    median, slow = statistics.median(waits) / 1e6, np.percentile(waits, 95) / 1e6
    row("wait for the camera: median, 95%", f"{median:.2f} s, {slow:.2f} s", "0.4 s")
    row("frames dropped", share(score["frames"] - score["watched"], score["frames"]))
    row("the second core is busy", f"{score['busy_us'] / score['film_us']:.0%}")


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
    parser.add_argument("--games", type=int, default=15, help="and a third as many at 15 a second")
    parser.add_argument("--seconds", type=int, default=60, help="of each game")
    parser.add_argument("--seed", type=int, default=200, help="those below 200 were tuned on")
    parser.add_argument("--films", type=Path, help="a folder in which films are kept between runs")
    options = parser.parse_args()
    model, decks = Model(), {}
    if SHEETS.is_dir() and shutil.which("rsvg-convert"):
        decks = {name: sheet_deck(SHEETS / f"{name}.svgz") for name in UNTUNED}
    if photographed := options.photos and photographed_deck(options.photos):
        decks["photographed"] = photographed
    decks = decks or {"drawn": drawn_deck(), "drawn, four indices": drawn_deck(four_indices=True)}
    row("measure", "figure", "target")
    costs(model, list(decks.values())[-1])
    if options.photos:
        upset_photographs(model, options.photos)
    seeds = range(options.seed, options.seed + options.games + options.games // 3)
    if options.games:
        games("30 frames a second", decks, seeds[: options.games], options)
    if slow := seeds[options.games :]:
        games("15 frames a second, 30 ms exposures", decks, slow, options, rate=15, exposure=0.03)


if __name__ == "__main__":
    main()
