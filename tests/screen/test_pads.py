"""With a stand-in for SDL's joysticks. The kernel tests have real ones."""

from dataclasses import dataclass

import pytest

from referee.config import Config
from referee.messages.inputs import PadButton, PadEdge, PadPlugged
from referee.runtime.sdl import pygame
from referee.screen.process.controls import WindowControls


@dataclass
class Joystick:
    index: int

    def get_instance_id(self):
        return self.index

    def get_guid(self):
        return "encoder" if self.index < 100 else "game pad"

    def quit(self):
        pass


@pytest.fixture
def pads(monkeypatch):
    monkeypatch.setattr(pygame.joystick, "Joystick", Joystick)
    return WindowControls(Config())


def plug(pads, *ids):
    events = [pygame.event.Event(pygame.JOYDEVICEADDED, device_index=each) for each in ids]
    return [news.pad for news in pads.translate(events, 0)]


def event(kind, instance_id, **more):
    return pygame.event.Event(kind, instance_id=instance_id, **more)


def unplug(pads, *ids):
    return pads.translate([event(pygame.JOYDEVICEREMOVED, each) for each in ids], 0)


def test_one_of_two_identical_pads_returns_as_itself(pads):
    assert plug(pads, 0, 1) == [1, 2]
    unplug(pads, 0)
    assert plug(pads, 100, 2) == [3, 1]


def test_two_identical_pads_that_were_both_away_return_as_strangers(pads):
    plug(pads, 0, 1)
    unplug(pads, 0, 1)
    assert plug(pads, 2, 3) == [3, 4]
    unplug(pads, 3)
    assert plug(pads, 4) == [4]


def test_unplugging_lets_go_and_a_tap_within_one_pump_still_counts(pads):
    plug(pads, 0)
    pads.translate([], 1_000_000)
    down = event(pygame.JOYBUTTONDOWN, 0, button=2)
    assert pads.translate([down, down, event(pygame.JOYDEVICEREMOVED, 0)], 1_040_000) == [
        PadEdge(1_040_000, PadButton(1, 3), True, 40_000),
        PadEdge(1_042_000, PadButton(1, 3), False, 40_000),
        PadPlugged(1_040_000, 1, False),
    ]
    assert pads.translate([down], 1_041_000) == []


def test_a_button_that_is_down_at_the_plugging_counts_only_once_it_has_been_up(pads):
    plug(pads, 0)
    down, up = (event(kind, 0, button=0) for kind in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP))
    assert pads.translate([down], 900_000) == []  # the first pump, however late
    assert pads.translate([up], 2_000_000) == []
    assert [edge.closed for edge in pads.translate([down], 3_000_000)] == [True]
