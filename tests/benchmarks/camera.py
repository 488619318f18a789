"""How well and how fast the camera reads: `python -m tests.benchmarks.camera [PHOTOS]`.

PHOTOS holds folders of photographs, each with a `labels.csv` of `file,ranks`. The games are played
with cut-outs from a folder that has one photograph of each card, named like `10H.jpg`, on a dark
ground. Without one they are played with drawn cards, which is an easier test.
"""

import argparse
import csv
import os
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from referee.messages._outputs import AimCamera
from referee.rules._cards import DECK, parse_card
from referee.vision._camera import Camera
from referee.vision._frames import Frame
from referee.vision._messages import CameraRequest
from referee.vision._model import FOLDER, Model
from referee.vision._stills import cards_in
from referee.vision._watcher import Watcher
from tests.benchmarks.camera_games import Game, card_score, slap_score
from tests.benchmarks.program import megabytes
from tests.vision.decks import drawn_deck
from tests.vision.film import RATE, SIZE


def row(measure, figure, target=""):
    print(f"{measure:<52}{figure:<28}{target}", flush=True)


def share(count, of):
    return f"{count} of {of} ({count / max(of, 1):.1%})"


def photographs(model, folder):
    total = Counter()
    for labels in sorted(folder.rglob("labels.csv")):
        score = Counter()
        for line in csv.DictReader(labels.read_text("utf-8-sig").splitlines()):
            true = Counter(parse_card(name).rank for name in line["ranks"].split())
            seen = cards_in(model, cv2.imread(str(labels.parent / line["file"])))
            read = Counter(one.rank for one in seen)
            sure = Counter(one.rank for one in seen if one.sure)
            score.update(
                cards=true.total(), right=(true & read).total(), sure=(true & sure).total()
            )
            score.update(wrong=(sure - true).total(), extra=(read - true).total())
        row(f"  {labels.parent.name}", share(score["right"], score["cards"]))
        total += score
    row("photographs: rank right", share(total["right"], total["cards"]), "99.5%")
    row("  right and sure", share(total["sure"], total["cards"]))
    row("  wrong or extra, while sure", str(total["wrong"]), "0")
    row("  wrong or extra, while unsure", str(total["extra"] - total["wrong"]))


def cut_out(path):
    picture = cv2.imread(str(path))
    _, bright = cv2.threshold(cv2.blur(picture.max(2), (5, 5)), 0, 255, cv2.THRESH_OTSU)
    contours, _ = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    x, y = max(contours, key=cv2.contourArea)[:, 0].T
    ways = (-1, -1), (1, -1), (1, 1), (-1, 1)
    corners = [(x[at], y[at]) for at in ((x * a + y * b).argmax() for a, b in ways)]
    onto = np.float32([(7, 10), (293, 10), (293, 430), (7, 430)])
    face = cv2.warpPerspective(
        picture, cv2.getPerspectiveTransform(np.float32(corners), onto), (300, 440)
    )
    # They were photographed in differing light, and now lie under one lamp.
    paper = np.percentile(face.reshape(-1, 3), 75, axis=0)
    return (face * (228 / paper)).clip(0, 255).astype(np.uint8)


def photographed_deck(folder):
    for path in sorted(folder.rglob("10H.jpg")):
        files = {card: path.with_stem(str(card)) for card in DECK}
        if all(file.exists() for file in files.values()):
            return {card: cut_out(file) for card, file in files.items()}
    return None


def two_indexed(face):
    """The same card with its right-hand indices painted out."""
    face = face.copy()
    for view in face, face[::-1, ::-1]:
        view[8:112, 248:294] = np.percentile(view[8:112, 248:294].reshape(-1, 3), 70, axis=0)
    return face


def watch(model, game, costs):
    """The cards that the camera reports, told of each win when the box would know of it."""
    watcher, seen, wins, through_us = Watcher(model), [], list(game.wins_us), 0
    for us, picture in game.film.frames(game.seconds):
        if wins and wins[0] <= through_us:
            watcher.follow(CameraRequest(won_us=wins.pop(0)))
        picture = cv2.imdecode(cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 80))[1], 1)
        start = time.process_time()
        news = watcher.see(Frame(us, picture))
        costs["changed" if news.picture else "unchanged"].append(time.process_time() - start)
        assert all(card.us > through_us for card in news.cards), "a card broke the promise"
        costs["wait"] += [
            (us - slap.us) / 1e6 for slap in game.slaps if through_us < slap.us <= news.through_us
        ]
        seen += news.cards
        through_us = news.through_us
    return seen


def games(model, decks, seeds):
    score, costs = Counter(), {"changed": [], "unchanged": [], "wait": []}
    for seed in seeds:
        game = Game(seed, decks[seed % len(decks)])
        seen = watch(model, game, costs)
        score += card_score(game.cards, seen) + slap_score(game, seen)
    cards, slaps = score["cards"], score["slaps"]
    row(f"{len(seeds)} games: rank right, sure and in order", share(score["right"], cards), "99.5%")
    for name in "suit right", "unsure", "named right later", "wrong", "missed":
        row(f"  {name}", share(score[name], cards))
    row("  phantoms", f"{score['phantom']} ({score['sure phantom']} sure)", "1 in 1,000")
    row("  landing within one frame", share(score["within a frame"], score["dated"]), "all")
    row("  landing within two frames", share(score["within two frames"], score["dated"]))
    row("slaps: ruled wrongly without asking", share(score["ruled wrongly"], slaps), "0")
    row("  of which within a frame of a landing", str(score["ruled wrongly at a landing"]))
    row("  asked", share(score["asked"], slaps), "3%")
    for why in "for a penalty card", "at a landing", "for an unsure card":
        row(f"  of which {why}", str(score[f"asked {why}"]))
    for measure, name, target in (
        ("  wait for the camera", "wait", ""),
        ("CPU time of a changed frame", "changed", "10 ms"),
        ("CPU time of an unchanged frame", "unchanged", "near nothing"),
    ):
        median, slow = statistics.median(costs[name]), statistics.quantiles(costs[name], n=20)[-1]
        row(f"{measure}: median, 95%", f"{median * 1000:.1f} ms, {slow * 1000:.1f} ms", target)


def process(deck):
    """The real process, on ten seconds of a game; and a baseline for the times."""
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/game.avi"
        clip = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"MJPG"), RATE, SIZE)
        for _, picture in Game(0, deck).film.frames(10):
            clip.write(picture)
        clip.release()
        jpeg, start = cv2.imencode(".jpg", picture)[1], time.process_time()
        for _ in range(100):
            cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
        row("baseline: decoding one frame's JPEG", f"{(time.process_time() - start) * 10:.1f} ms")
        camera = Camera(path).open()
        camera.take(AimCamera(previewing=True))
        time.sleep(12)
        children = [
            file.read_text() for file in Path(f"/proc/{os.getpid()}/task").glob("*/children")
        ]
        peak_mb = megabytes("".join(children).strip(), "VmHWM")
        camera.close()
    row("the camera's process: peak memory", f"{peak_mb:.0f} MB", "250 MB")
    row(
        "the model", f"{sum(file.stat().st_size for file in FOLDER.iterdir()) / 1e6:.2f} MB", "3 MB"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, nargs="?")
    parser.add_argument("--games", type=int, default=12)
    parser.add_argument("--seed", type=int, default=100, help="of the first game")
    options = parser.parse_args()
    if options.photos and not any(options.photos.rglob("labels.csv")):
        parser.error(f"{options.photos} holds no labels.csv")
    model, deck = Model(), options.photos and photographed_deck(options.photos)
    row("measure", "figure", "target")
    if options.photos:
        photographs(model, options.photos)
    if deck:
        decks = [deck, {card: two_indexed(face) for card, face in deck.items()}]
    else:
        print("No photographs of a whole deck were given: the games use drawn cards.")
        decks = [drawn_deck(four_indices=True), drawn_deck()]
    if options.games > 0:
        games(model, decks, range(options.seed, options.seed + options.games))
    process(decks[0])


if __name__ == "__main__":
    main()
