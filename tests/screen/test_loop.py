"""The loop of the screen's process, with a TV that comes and goes."""

from contextlib import ExitStack, closing

import pytest

from referee.config import Config
from referee.messages.inputs import Shown, SlapEdge, StopAsked
from referee.messages.views import Hint, ListView, MenuView, View
from referee.runtime.sdl import pygame
from referee.runtime.source import clock_us
from referee.runtime.video_sockets import screen_sockets
from referee.screen.process.display import Display
from referee.screen.process.loop import ScreenLoop
from referee.screen.process.messages import ScreenRequest, Showing
from referee.screen.scenes.painter import SCENES
from tests.screen.gallery import picture
from tests.words import in_words


class Television:
    """A video socket in a stand-in for /sys, and a driver that works only while it is on."""

    def __init__(self, folder, monkeypatch):
        self._status, self._patch = folder / "card1-HDMI-A-1/status", monkeypatch
        self._status.parent.mkdir()
        self.tries, real_open = 0, Display.open

        def counted(*arguments):
            self.tries += 1
            return real_open(*arguments)

        monkeypatch.setattr(Display, "open", counted)
        monkeypatch.setattr(
            "referee.screen.process.loop.screen_sockets", lambda: screen_sockets(folder)
        )

    def switch(self, *, on, works=True):
        self._status.write_text("connected\n" if on else "disconnected\n")
        self._patch.setenv("SDL_VIDEODRIVER", "dummy" if on and works else "no-such-driver")


@pytest.fixture
def tv(tmp_path, monkeypatch):
    return Television(tmp_path, monkeypatch)


class Watcher:
    """Stands where the box does, at the other end of the screen's line."""

    def __init__(self, cleanup, **request):
        self.us, self.inputs, self.problems = clock_us(), [], []
        self.showing = Showing(View(MenuView("referee")))
        loop = ScreenLoop(ScreenRequest(Config(), **request), self)
        self.loop = cleanup.enter_context(closing(loop))

    def latest(self):
        return self.showing

    def post_now(self, make):
        self.inputs += make(self.us)

    def beat(self, heartbeat):
        if self.problems[-1:] != [in_words(heartbeat.problem)]:
            self.problems.append(in_words(heartbeat.problem))

    def watch(self, seconds):
        for _ in range(seconds):
            self.us += 1_000_000
            self.loop.step(self.us)


@pytest.fixture
def start():
    with ExitStack() as cleanup:
        yield lambda **request: Watcher(cleanup, **request)


def press(key):
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))


def test_a_late_tv_is_not_tried_until_it_answers_and_keys_work_meanwhile(tv, start):
    tv.switch(on=False)
    box = start()
    box.watch(100)
    press(pygame.K_KP1)
    box.watch(2)
    assert (tv.tries, [heard.key for heard in box.inputs]) == (1, ["1"])
    tv.switch(on=True)
    box.watch(1)
    assert box.problems[-1] is None
    assert pygame.display.get_surface().get_at((5, 5)) != pygame.Color("black")


def test_with_no_desktop_it_leaves_the_keys_to_the_box(tv, start, monkeypatch):
    monkeypatch.setattr("referee.screen.process.loop.has_no_desktop", lambda: True)
    tv.switch(on=True)
    box = start()
    press(pygame.K_q)
    press(pygame.K_ESCAPE)
    box.watch(2)
    assert (box.inputs, pygame.joystick.get_init()) == ([], False)


def test_a_screen_that_will_not_open_is_tried_ever_less_often(tv, start):
    tv.switch(on=True, works=False)
    box = start()
    box.watch(600)
    assert 5 < tv.tries < 12
    assert len(box.problems) == 1


def test_a_failing_flip_leaves_no_key_held_and_the_picture_returns(tv, start, monkeypatch):
    def fail():
        raise pygame.error("no page flip")

    tv.switch(on=True)
    box = start()
    press(pygame.K_q)
    with monkeypatch.context() as patch:
        patch.setattr(pygame.display, "flip", fail)
        box.watch(1)
    box.watch(10)
    assert box.problems == ["screen: no page flip; check its cable", None]
    assert [(type(edge), edge.closed) for edge in box.inputs] == [
        (SlapEdge, True),
        (SlapEdge, False),
    ]


@pytest.mark.parametrize(("key", "sent"), [(pygame.K_1, []), (pygame.K_ESCAPE, [StopAsked()])])
def test_a_demo_takes_no_key_but_the_one_that_stops_it(tv, start, key, sent, monkeypatch):
    tv.switch(on=True)
    box = start(watch_only=True)
    monkeypatch.setattr("referee.screen.process.loop.clock_us", lambda: box.us)
    press(key)
    box.watch(2)
    assert box.inputs == sent


def test_a_bug_in_painting_is_logged_once_and_keys_receipts_and_other_views_go_on(
    tv, start, monkeypatch, caplog
):
    def pixels():
        return pygame.image.tobytes(pygame.display.get_surface(), "RGB")

    monkeypatch.setitem(SCENES, ListView, lambda *_: 1 / 0)
    tv.switch(on=True)
    box = start()
    box.watch(1)
    menu, seen = box.showing, {pixels()}
    for receipt in 1, 2:
        scene = ListView(f"Page {receipt}\0", (), ())
        box.showing = Showing(View(scene, (Hint("*", "back"),), receipt=receipt))
        press(pygame.K_KP1)
        box.watch(2)
        seen.add(pixels())
    assert len(seen) == 3
    assert [heard.receipt for heard in box.inputs if isinstance(heard, Shown)] == [1, 2]
    assert [heard.key for heard in box.inputs if hasattr(heard, "key")] == ["1", "1"]
    assert caplog.text.count("ZeroDivisionError") == 1
    box.showing = menu
    box.watch(1)
    whole = picture(menu.view, pygame.display.get_surface().size)
    assert pixels() == pygame.image.tobytes(whole, "RGB")
