import pytest

from referee._errors import RefereeError
from referee._sdl import pygame
from referee.messages._capabilities import USB_RESOLUTION_US
from referee.messages._inputs import FlipEdge, KeyPress, SlapEdge, Typed
from referee.messages._keys import KEYPAD_ROWS, KeyDevice
from referee.screen._keyboard import Keyboard


def down(key, text=""):
    return pygame.event.Event(pygame.KEYDOWN, key=key, unicode=text)


def up(key):
    return pygame.event.Event(pygame.KEYUP, key=key)


@pytest.fixture
def keyboard():
    return Keyboard(["q", "P", "left shift"], ["space", "", "o"])


@pytest.mark.parametrize(
    ("code", "text", "key"),
    [
        (pygame.K_7, "7", "7"),
        (pygame.K_b, "b", "B"),
        (pygame.K_d, "D", "D"),
        (pygame.K_3, "#", "#"),
        (pygame.K_8, "*", "*"),
        (pygame.K_2, "é", "2"),
    ],
)
def test_a_printable_key_is_typed_and_then_pressed(keyboard, code, text, key):
    inputs = keyboard.translate([down(code, text), up(code)], 5)
    assert inputs == [Typed(5, text), KeyPress(5, key, KeyDevice.KEYBOARD)]


def test_enter_is_yes_and_backspace_and_escape_are_no(keyboard):
    events = [down(pygame.K_RETURN, "\r"), down(pygame.K_BACKSPACE, "\b"), down(pygame.K_ESCAPE)]
    assert keyboard.translate(events, 5) == [KeyPress(5, k, KeyDevice.KEYBOARD) for k in "#**"]


def test_other_keys_are_only_text(keyboard):
    assert keyboard.translate([down(ord("ж"), "Ж"), down(pygame.K_F1)], 5) == [Typed(5, "Ж")]


@pytest.mark.parametrize("num_lock", [True, False])
@pytest.mark.parametrize("key", "".join(KEYPAD_ROWS))
def test_a_numpad_gives_the_key_that_the_screen_labels_it_with(keyboard, key, num_lock):
    label = KeyDevice.NUMPAD.label(key)
    signs = {"/": "DIVIDE", "-": "MINUS", "+": "PLUS", ".": "PERIOD", "*": "MULTIPLY"}
    code = getattr(pygame, f"K_KP_{signs.get(label, label.upper())}")
    text = label if num_lock and len(label) == 1 else ""
    assert keyboard.translate([down(code, text)], 5) == [KeyPress(5, key, KeyDevice.NUMPAD)]


def test_a_numpad_that_sends_navigation_keys(keyboard):
    names = "INSERT END DOWN PAGEDOWN LEFT CLEAR RIGHT HOME UP PAGEUP DELETE"
    inputs = keyboard.translate([down(getattr(pygame, f"K_{n}")) for n in names.split()], 5)
    assert inputs == [KeyPress(5, key, KeyDevice.NUMPAD) for key in "0123456789D"]


def test_a_held_slap_key_is_one_press(keyboard):
    press = [down(pygame.K_p, "p")]
    assert keyboard.translate(press, 1_000) == [
        Typed(1_000, "p"),
        SlapEdge(1_000, 2, True, USB_RESOLUTION_US),
    ]
    assert keyboard.translate(press, 5_000) == []
    assert keyboard.translate([up(pygame.K_p)], 9_000) == [
        SlapEdge(9_000, 2, False, USB_RESOLUTION_US)
    ]
    assert keyboard.translate([up(pygame.K_p)], 9_500) == []


def test_a_late_pump_makes_the_time_coarser(keyboard):
    keyboard.translate([], 1_000)
    assert keyboard.translate([down(pygame.K_LSHIFT)], 46_000) == [
        SlapEdge(46_000, 3, True, 45_000)
    ]


def test_taps_within_one_pump_stay_long_enough_and_in_order(keyboard):
    edges = keyboard.translate([down(pygame.K_q), up(pygame.K_q)] * 2, 1_000)
    edges += keyboard.translate([down(pygame.K_q)], 1_500)
    assert [edge.us for edge in edges] == [1_000, 3_000, 3_000, 5_000, 5_000]
    assert [edge.closed for edge in edges] == [True, False, True, False, True]


def test_flip_keys_are_shared_or_a_buttons_own(keyboard):
    edges = keyboard.translate([down(pygame.K_SPACE), down(pygame.K_o), up(pygame.K_o)], 5)
    assert edges == [FlipEdge(5, 0, True), FlipEdge(5, 2, True), FlipEdge(2_005, 2, False)]


def test_losing_focus_releases_held_keys(keyboard):
    keyboard.translate([down(pygame.K_q), down(pygame.K_SPACE)], 0)
    edges = keyboard.translate([pygame.event.Event(pygame.WINDOWFOCUSLOST), up(pygame.K_q)], 8_000)
    assert edges == [FlipEdge(8_000, 0, False), SlapEdge(8_000, 1, False, USB_RESOLUTION_US)]


@pytest.mark.parametrize(
    ("slap_keys", "flip_keys", "message"),
    [
        (["q", "spcae"], [], "'spcae', the slap key of button 2, is not a key"),
        (["q"], ["Q"], "'Q', the shared flip key, is also the slap key of button 1"),
        (["a"], [], "sixteen keys"),
        (["q"], ["", "return"], "the flip key of button 1, already stands for"),
        (["[5]"], [], "sixteen keys"),
        (["up"], [], "sixteen keys"),
    ],
)
def test_a_bad_key_is_named_with_its_place(slap_keys, flip_keys, message):
    with pytest.raises(RefereeError, match=message):
        Keyboard(slap_keys, flip_keys)
