"""The cost of a 1080p frame, beside one full-screen blit in the same run."""

import random
import statistics
import time
from dataclasses import replace

from referee.rules._cards import DECK
from referee.screen._painter import Painter
from referee.screen._sdl import pygame
from tests.screen.gallery import EIGHT_SEATS, GALLERY

SIZE = (1920, 1080)


def milliseconds(action, *args):
    """Of processor time, so that other work on the machine counts for less."""
    start = time.thread_time()
    action(*args)
    return (time.thread_time() - start) * 1000


def flips(count):
    """Eight players: each frame has a new top card, turn and counts, and each tenth a ruling."""
    rng = random.Random(1)
    deck = rng.sample(DECK, len(DECK))
    counts = [6] * 8
    for n in range(count):
        counts[(n - 1) % 8] = rng.randrange(30)
        scene = replace(
            EIGHT_SEATS,
            top=tuple(deck[(n + i) % len(deck)] for i in range(5)),
            pile_size=5 + n % 10,
            turn=f"{EIGHT_SEATS.seats[n % 8].badge.name} to play",
            banner=replace(EIGHT_SEATS.banner, detail=f"{n // 10}.4 ms before Ann"),
            seats=tuple(
                replace(seat, count=counts[i], due=i == n % 8)
                for i, seat in enumerate(EIGHT_SEATS.seats)
            ),
        )
        yield replace(GALLERY["table-8"], scene=scene)


def test_a_busy_frame_beside_a_blit():
    screen, spare, backdrop = (pygame.Surface(SIZE, depth=32) for _ in range(3))
    backdrop.fill("darkgreen")
    painter = Painter()
    first_menu = milliseconds(painter.draw, screen, GALLERY["menu"])
    first_table = milliseconds(painter.draw, screen, GALLERY["table-8"])
    blits, changed, whole = [], [], []
    for view in flips(520):
        blits.append(milliseconds(spare.blit, backdrop))
        changed.append(milliseconds(painter.draw, screen, view))
        screen.fill("black")
        whole.append(milliseconds(painter.draw, screen, view))
    blit = statistics.median(blits)
    print(f"\nfull-screen blit {blit:.2f} ms")
    print(f"first menu {first_menu:.0f} ms, first table {first_table:.0f} ms")
    for name, ms in {
        "the same frame on a wiped screen, median": statistics.median(whole),
        "a flip, median": statistics.median(changed[52:]),
        "a flip, 99th percentile": statistics.quantiles(changed[52:], n=100)[-1],
        "a card's first showing, median": statistics.median(changed[:52]),
        "a card's first showing, worst": max(changed[:52]),
    }.items():
        print(f"{name}: {ms:.2f} ms, {ms / blit:.1f} blits")
    assert statistics.median(changed[52:]) <= 3 * blit
