"""The screen at 1080p: its frames beside one full-screen blit, and its memory."""

import random
import statistics
import subprocess
import sys
import time
from dataclasses import replace

import pytest

from referee.messages.views import GameOverView, Standing
from referee.rules.cards import DECK
from referee.runtime.sdl import pygame
from referee.screen.scenes.painter import Painter
from tests.benchmarks.program import megabytes
from tests.screen.gallery import EIGHT_SEATS, GALLERY, camera_frame

SIZE = (1920, 1080)
MOST_BLITS = 3  # for a frame of an animation
MOST_MB = 110


def verdict(figure, target):
    return f"target {target}: {'met' if figure <= target else 'MISSED'}"


def milliseconds(action, *args):
    """Of processor time, so that other work on the machine counts for less."""
    start = time.thread_time()
    action(*args)
    return (time.thread_time() - start) * 1000


def play(count):
    """Eight players. Most views have a new card; each dozen has a penalty and a pile won."""
    rng = random.Random(1)
    deck = rng.sample(DECK, len(DECK))
    seats, top, size, banner = list(EIGHT_SEATS.seats), (), 0, EIGHT_SEATS.banner
    bottom = None
    for n in range(count):
        seat = seats[who := (n + n // 12) % 8]
        if n % 12 == 11:
            kind, top, size, bottom = "a pile won", (), 0, None
            seat = replace(seat, piles=seat.piles + 1)
        elif n % 12 == 6:
            kind, size = "a penalty", size + 1
            seat = replace(seat, wrong_slaps=seat.wrong_slaps + 1)
        else:
            deck.append(card := deck.pop(0))
            kind, top, size, bottom = "a flip", (*top, card)[-5:], size + 1, bottom or card
        if kind != "a flip":
            banner = replace(banner, detail=f"{n}.4 ms before Ann")
        seats[who] = replace(seat, count=rng.randrange(1, 30))
        scene = replace(
            EIGHT_SEATS,
            seats=tuple(replace(s, due=i == (who + 1) % 8) for i, s in enumerate(seats)),
            top=top,
            pile_size=size,
            bottom=bottom,
            turn=f"{seats[(who + 1) % 8].badge.name} to play",
            banner=banner,
        )
        yield kind, replace(GALLERY["table-8"], scene=scene, notices=())  # for the largest cards
        if n % 120 == 118:
            yield "a game won", game_over(scene)


def game_over(scene):
    seats = sorted(scene.seats, key=lambda seat: -seat.count)
    standings = [
        Standing(s.badge, (str(52 * (s is seats[0])), str(s.piles), str(s.wrong_slaps)), not place)
        for place, s in enumerate(seats)
    ]
    name, columns = seats[0].badge.name, ("cards", "piles", "wrong slaps")
    reason = f"{name} has all the cards. {name}: double 7 7, {scene.banner.detail}"
    ending = GameOverView(f"{name} wins", reason, columns, tuple(standings))
    return replace(
        GALLERY["game-over-8"], scene=ending, notices=(), device=GALLERY["table-8"].device
    )


class Screen:
    """Frames at 60 Hz of virtual time."""

    def __init__(self):
        self.now_s, self.idle_ms = 0, []
        self.surface = pygame.Surface(SIZE, depth=32)
        self.painter = Painter(camera_frame, lambda: self.now_s)

    def frames(self, view):
        """The cost of each, until the view is at rest. Then comes idle time."""
        costs = []
        while not costs or self.painter.moving:
            self.now_s += 1 / 60
            costs.append(milliseconds(self.painter.draw, self.surface, view))
        while self.idle(0.002):
            pass
        return costs

    def idle(self, seconds):
        began = time.thread_time()
        more = self.painter.draw_ahead(seconds)
        self.idle_ms.append((time.thread_time() - began) * 1000)
        return more


def test_a_busy_frame_beside_a_blit():
    screen = Screen()
    spare, backdrop = screen.surface.copy(), screen.surface.copy()
    backdrop.fill("darkgreen")
    opening = GALLERY["menu"], replace(GALLERY["table-8"], notices=())
    firsts = [screen.frames(view)[0] for view in opening]
    print(f"\ndrawing ahead: {sum(screen.idle_ms):.0f} ms, up to {max(screen.idle_ms):.0f} at once")
    blits, costs = [], {}
    for n, (kind, view) in enumerate(play(480)):
        blits.append(milliseconds(spare.blit, backdrop))
        first, *later = screen.frames(view)
        name = "a new deck" if n < 64 and kind == "a flip" else f"{kind}, first frame"
        costs.setdefault(name, []).append(first)
        costs.setdefault(f"{kind}, animating", []).extend(later)
        costs.setdefault("every frame", []).extend((first, *later))
    blit = statistics.median(blits)
    costs["a new scene, first frame"] = [screen.frames(view)[0] for view in GALLERY.values()]
    print(f"full-screen blit {blit:.2f} ms")
    print(f"first menu {firsts[0]:.0f} ms, first table {firsts[1]:.0f} ms")
    for name, times in sorted(costs.items()):
        median = statistics.median(times or [0])
        target = f", {verdict(median / blit, MOST_BLITS)}" if name.endswith("animating") else ""
        print(
            f"{name:24} median {median:5.2f} ms, worst {max(times or [0]):5.2f} ms; "
            f"{median / blit:4.1f} blits{target}"
        )
    assert all(costs[f"{kind}, animating"] for kind in ("a flip", "a penalty", "a pile won"))


def everything(screen, count):
    for view in GALLERY.values():
        screen.frames(view)
    for _, view in play(count):
        screen.frames(view)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_in_a_process_of_its_own():
    command = [sys.executable, "-m", __spec__.name]
    ran = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300)
    bare, playing, *rounds, peak = map(float, ran.stdout.split())
    print(f"\nbefore any drawing {bare:.0f} MB")
    print(f"after a game {playing:.0f} MB, {verdict(playing, MOST_MB)}")
    print("after each round of every scene and another game:", end=" ")
    print(*(f"{mb:.0f}" for mb in rounds), f"MB, {verdict(max(rounds), MOST_MB)}")
    print(f"at the highest, for a moment: {peak:.0f} MB")
    assert len(rounds) == 4


if __name__ == "__main__":
    print(megabytes("self", "VmRSS"))
    shown = Screen()
    for _, played in play(240):
        shown.frames(played)
    print(megabytes("self", "VmRSS"))
    for _ in range(4):
        everything(shown, 120)
        print(megabytes("self", "VmRSS"))
    print(megabytes("self", "VmHWM"))
