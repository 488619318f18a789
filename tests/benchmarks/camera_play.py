"""How well the camera referees: `python -m tests.benchmarks.camera_play`.

Rendered games are watched by the real camera code and judged by the real table, in a closed loop:
the camera hears of the box's own rulings, right or wrong, when the box would have made them.
Every question is answered truly, and nobody corrects a wrong ruling.

The decks are those of Debian's `gnome-cards-data`, rendered by `rsvg-convert`.
"""

import argparse
import pickle
import shutil
from collections import Counter, defaultdict, deque
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from referee.messages.outputs import PenaltyOwed, PileTaken, SlapExpected
from referee.rules.ratscrew import events
from referee.table.ratscrew.doubt_view import why_it_asks
from referee.table.ratscrew.game import RatScrewGame
from referee.vision.capture.backlog import thin
from referee.vision.capture.frames import Frame
from referee.vision.messages import CameraRequest
from referee.vision.recognition.model import Model
from referee.vision.watcher import Watcher
from tests.benchmarks.camera import PI_4, charged, row, share
from tests.benchmarks.camera_games import SETUP, Doubles, Game, verdicts
from tests.benchmarks.camera_scores import card_score, penalty_score
from tests.table.evening import WIRED, Evening
from tests.vision.decks import sheet_deck

SHEETS = Path("/usr/share/aisleriot/cards")
TUNING_DECKS = (
    *("anglo", "rheinland", "neoclassical", "Атласные", "anglo_poker"),
    *("atlasnye_skat", "berlin", "lattmann", "slavic_costumes", "anglo_modern"),
    *("bellot", "paris", "plastic", "orell", "dondorf"),
    *("atlasnye", "gnomangelo", "anglo_modern_4_color", "ornamental"),
)
REPORTING_DECKS = "ancient_french", "neoclassical_4_color", "simplistic", "tango", "tigullio"
TUNING_SEED, REPORTING_SEED = 1000, 13000
CONDITIONS = (30, True), (15, True), (30, False), (15, False)  # frames a second, and the mat
SECONDS = 60


@cache
def _deck(name):
    return sheet_deck(SHEETS / f"{name}.svgz")


class _Faces:
    """A deck that is rendered only if a film needs it."""

    def __init__(self, name):
        self._name = name

    def __getitem__(self, card):
        return _deck(self._name)[card]


def filmed(game, path):
    """The time and the JPEG of each frame, as a webcam sends it. `path` keeps them."""
    if path and path.exists():
        return pickle.loads(path.read_bytes())
    quality, frames = (cv2.IMWRITE_JPEG_QUALITY, 80), game.film.frames(game.seconds)
    jpegs = [(us, cv2.imencode(".jpg", picture, quality)[1]) for us, picture in frames]
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(pickle.dumps(jpegs))
        path.with_suffix(".part").rename(path)
    return jpegs


def _decoded(jpegs):
    """Each frame, and when the first core has it ready."""
    ready_us = 0
    for us, jpeg in jpegs:
        picture, cost_us = charged(cv2.imdecode, jpeg, cv2.IMREAD_COLOR)
        ready_us = max(ready_us, us) + cost_us
        yield ready_us, Frame(us, picture)


class Box:
    """The real table in a game by camera, with the true slaps on its buttons."""

    def __init__(self, game):
        self._game, self.request, self.asked = game, CameraRequest(), {}
        self._evening = evening = Evening(replace(WIRED, camera=True))
        self._start_us = evening.us
        self._scene = RatScrewGame(evening.stage, replace(SETUP, asks_ok=True), evening.stage.home)
        evening.stage.open(self._scene)
        for slap in game.slaps:
            evening.press(slap.seat, slap.us / 1000)

    @property
    def verdicts(self):
        return verdicts(self._scene.live.game)

    def hear(self, told, through_us):
        """Run up to the camera's watermark, stopping at each deadline. Times are the film's."""
        table, live, until_us = self._evening.table, self._scene.live, self._start_us + through_us
        for one in told:
            table.add(replace(one, us=self._start_us + one.us))
        while (now_us := table.stage.now_us) < until_us:
            for output in table.run_until(
                max(now_us + 1, min(table.deadline_us or until_us, until_us))
            ):
                if isinstance(output, PileTaken):
                    self.request = self.request._replace(won_us=output.us - self._start_us)
                elif isinstance(output, PenaltyOwed):
                    self.request = self.request._replace(penalty_us=output.us - self._start_us)
                elif isinstance(output, SlapExpected):
                    self.request = self.request._replace(
                        slap_expected_us=output.us - self._start_us
                    )
            if question := live.game.question:
                self.asked[question.first.us] = why_it_asks(live.position, question.first.us)
                live.tell_now(events.Good if self._game.verdicts[question.first.us] else events.Bad)
            if live.position.doomed:  # nobody in these games slaps wrongly with no cards
                live.tell_now(events.Ok, False)


def play(game, jpegs):
    """The score, each slap's wait, and all that the camera said. The second core watches."""
    watcher, box, score, waits, told = Watcher(Model()), Box(game), Counter(), {}, []
    frames, backlog, now_us, through_us = _decoded(jpegs), deque(), 0, -(10**9)
    coming = next(frames)
    while coming or backlog:
        while coming and (coming[0] <= now_us or not backlog):
            now_us = max(now_us, coming[0])
            backlog.append(coming[1])
            thin(backlog)
            coming = next(frames, None)
        watcher.follow(box.request)
        report, cost_us = charged(watcher.see, backlog.popleft())
        now_us += cost_us
        score.update(watched=1, busy_us=cost_us)
        assert all(one.us > through_us for one in report.cards), "a card broke the watermark"
        passed = (slap.us for slap in game.slaps if through_us < slap.us <= report.through_us)
        waits |= {us: now_us - us for us in passed}
        told, through_us = [*told, *report.cards], report.through_us
        box.hear(report.cards, through_us)
    last = watcher.finish()
    box.hear(last, round((game.seconds + 2) * 1e6))
    told += last
    score.update(frames=len(jpegs), film_us=now_us, slaps=len(game.slaps), asked=len(box.asked))
    ruled = box.verdicts
    for us, good in game.verdicts.items():
        if us not in box.asked and ruled.get(us) is not good:
            score["ruled wrongly"] += 1
            score["good, and punished"] += ruled.get(us) is False
    return score + card_score(game, told) + penalty_score(game, told), waits, told, box


def scripts(kind, count, rate, mat, options):
    """Each game with its film. No two kinds or conditions share a seed."""
    decks = TUNING_DECKS if options.tuning else REPORTING_DECKS
    first = options.seed or (TUNING_SEED if options.tuning else REPORTING_SEED)
    first += 240 * CONDITIONS.index((rate, mat)) + 120 * (kind is Doubles)
    for seed in range(first, first + count):
        deck, seconds = decks[seed % len(decks)], SECONDS if kind is Game else SECONDS // 3
        game = kind(seed, _Faces(deck), seconds, rate, mat=mat)
        game.name = f"{seed}-{deck}-{rate}{'-mat' if mat else ''}"
        yield game, filmed(game, options.films and options.films / f"{game.name}.pickle")


def report_slaps(score, waits):
    row("slaps ruled wrongly without asking", share(score["ruled wrongly"], score["slaps"]), "0.2%")
    row("  good slaps that were punished", str(score["good, and punished"]))
    row("slaps asked about", share(score["asked"], score["slaps"]), "5%, with the mat")
    median, slow = np.percentile(waits, (50, 95)) / 1e6
    row("wait for the camera: median, 95%", f"{median:.2f} s, {slow:.2f} s", "0.14 s, 0.97 s")
    row("cards right, sure and in order", share(score["right"], score["cards"]))
    row("penalty cards read", share(score["penalty read"], score["penalties"]))
    row("  misread", str(score["penalty misread"]))
    row("frames dropped", share(score["frames"] - score["watched"], score["frames"]))
    row("the second core is busy", f"{score['busy_us'] / score['film_us']:.0%}")


def report_cards(score):
    for name in "right", "unsure", "named right later", "wrong", "missed":
        row(f"cards {name}", share(score[name], score["cards"]))
    row("missed cards with no doubt", share(score["missed without doubt"], score["missed"]), "10%")
    row(
        "square doubles missed",
        share(score["square missed"], score["square"]),
        "1%",
    )
    row("phantoms", f"{score['phantom']} ({score['sure phantom']} sure)")
    row("landed within the window given", share(score["in its window"], score["dated"]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=23, help="in each of four conditions")
    parser.add_argument("--tuning", action="store_true", help="use the tuning seeds and decks")
    parser.add_argument("--seed", type=int, help="the first, in place of the usual ones")
    parser.add_argument("--films", type=Path, help="a folder in which films are kept between runs")
    options = parser.parse_args()
    if not (SHEETS.is_dir() and shutil.which("rsvg-convert")):
        parser.error("the decks are missing; run: apt install gnome-cards-data librsvg2-bin")
    total, doubles, parts, all_waits = Counter(), Counter(), defaultdict(Counter), []
    print(f"Each step is charged {PI_4} times its CPU time, on two cores.")
    for rate, mat in CONDITIONS:
        score, waits = Counter(), []
        for game, jpegs in scripts(Game, options.games, rate, mat, options):
            one, waited, *_ = play(game, jpegs)
            score, waits = score + one, [*waits, *waited.values()]
            parts["hands on the pile" if game.habit else "hands on the buttons"] += one
            parts["on the mat" if mat else f"{game.table} tables"] += one
        for game, jpegs in scripts(Doubles, -(-options.games // 4), rate, mat, options):
            doubles += play(game, jpegs)[0]
        print(f"\n{rate} frames a second, {'with' if mat else 'without'} the mat")
        report_slaps(score, waits)
        total, all_waits = total + score, all_waits + waits
    print("\nAll the games")
    report_slaps(total, all_waits)
    for name, part in sorted(parts.items()):
        row(f"ruled wrongly: {name}", share(part["ruled wrongly"], part["slaps"]))
    print("\nAll the games, and the tidy piles of doubles")
    report_cards(total + doubles)


if __name__ == "__main__":
    main()
