import pytest

from referee.config import Config, KeyboardSection
from referee.controls.bursts import PAUSE_US
from referee.controls.strokes import PLACES, is_key_name
from referee.errors import RefereeError
from referee.messages.capabilities import USB_RESOLUTION_US
from referee.messages.inputs import FlipEdge, KeyPress, SlapEdge, Typed
from referee.messages.keys import KEYPAD_ROWS, KeyDevice
from referee.runtime.sdl import pygame
from referee.screen.process.controls import WindowControls
from referee.text.language import english


def down(key, text="", scancode=0):
    return pygame.event.Event(pygame.KEYDOWN, key=key, unicode=text, scancode=scancode)


def up(key, scancode=0):
    return pygame.event.Event(pygame.KEYUP, key=key, scancode=scancode)


def window(slaps, flips=("",)):
    return WindowControls(Config(keyboard=KeyboardSection(slaps, flips[0], flips[1:])))


def heard(keyboard, events):
    """All that comes of one pump's events, once they have waited."""
    return keyboard.translate(events, 5) + keyboard.translate([], 5 + PAUSE_US)


@pytest.fixture
def keyboard():
    return window(["q", "P", "left shift"], ["space", "", "o"])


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
    inputs = heard(keyboard, [down(code, text), up(code)])
    assert inputs == [Typed(5, text), KeyPress(5, key, KeyDevice.KEYBOARD)]


def test_enter_is_yes_and_backspace_and_escape_are_no(keyboard):
    events = [down(pygame.K_RETURN, "\r"), down(pygame.K_BACKSPACE, "\b"), down(pygame.K_ESCAPE)]
    assert heard(keyboard, events) == [KeyPress(5, k, KeyDevice.KEYBOARD) for k in "#**"]


def test_other_keys_are_only_text(keyboard):
    assert heard(keyboard, [down(ord("ж"), "Ж"), down(pygame.K_F1)]) == [Typed(5, "Ж")]


@pytest.mark.parametrize("num_lock", [True, False])
@pytest.mark.parametrize("key", "".join(KEYPAD_ROWS))
def test_a_numpad_gives_the_key_that_the_screen_labels_it_with(keyboard, key, num_lock):
    label = english(KeyDevice.NUMPAD.label(key))
    signs = {"/": "DIVIDE", "-": "MINUS", "+": "PLUS", ".": "PERIOD", "*": "MULTIPLY"}
    code = getattr(pygame, f"K_KP_{signs.get(label, label.upper())}")
    text = label if num_lock and len(label) == 1 else ""
    assert heard(keyboard, [down(code, text)]) == [KeyPress(5, key, KeyDevice.NUMPAD)]


def test_a_numpad_that_sends_navigation_keys(keyboard):
    names = "INSERT END DOWN PAGEDOWN LEFT CLEAR RIGHT HOME UP PAGEUP DELETE"
    inputs = heard(keyboard, [down(getattr(pygame, f"K_{n}")) for n in names.split()])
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
    assert keyboard.translate([down(pygame.K_q)], 46_000) == [SlapEdge(46_000, 1, True, 45_000)]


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
    assert edges == [SlapEdge(8_000, 1, False, USB_RESOLUTION_US), FlipEdge(8_000, 0, False)]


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
        window(slap_keys, flip_keys or [""])


@pytest.mark.parametrize(
    ("letter", "scancode", "button"),
    [
        ("й", pygame.KSCAN_Q, 1),  # Russian
        ("з", pygame.KSCAN_P, 2),
        (";", pygame.KSCAN_Q, 1),  # Greek
        ("q", pygame.KSCAN_A, 1),  # French, where Q is elsewhere
        ("l", pygame.KSCAN_P, None),  # Dvorak
    ],
)
def test_a_key_goes_by_its_place_only_if_it_has_no_latin_letter(keyboard, letter, scancode, button):
    inputs = heard(keyboard, [down(ord(letter), letter, scancode), up(ord(letter), scancode)])
    assert inputs[0] == Typed(5, letter)
    assert [(e.button, e.closed) for e in inputs[1:]] == [(button, True), (button, False)] * bool(
        button
    )


def test_a_letter_of_any_script_can_be_configured():
    _, edge = heard(window(["q", "й"]), [down(ord("й"), "й", pygame.KSCAN_Q)])
    assert edge.button == 2


def test_the_names_of_keys_are_pygames():
    codes = [code for label, code in vars(pygame).items() if label.startswith("K_") and code]
    names = {pygame.key.name(code).lower() for code in codes}
    assert [name for name in names if not is_key_name(name)] == []
    assert names >= set(PLACES.values())


def pumped(text, key_us, pump_us):
    """What comes of typing at this pace into a window that is pumped at that one."""
    keyboard, inputs = window(["q"]), []
    keys = [(50_000 + at * key_us, ord(char)) for at, char in enumerate(text)]
    for now_us in range(0, 2_000_001, pump_us):
        due = [code for us, code in keys if now_us - pump_us < us <= now_us]
        inputs += keyboard.translate([e for c in due for e in (down(c, chr(c)), up(c))], now_us)
    return "".join(each.key for each in inputs if isinstance(each, KeyPress))


@pytest.mark.parametrize("pump_us", [3_000, 20_000, 110_000])
def test_a_reader_is_no_keys_however_often_the_window_looks(pump_us):
    assert pumped("0004521987\r", 8_000, pump_us) == pumped("7h\r", 8_000, pump_us) == ""


@pytest.mark.parametrize(("key_us", "pump_us"), [(12_000, 3_000), (90_000, 1_000_000)])
def test_a_script_and_a_hand_during_a_stall_are_keys(key_us, pump_us):
    assert pumped("1234\r5678\r", key_us, pump_us) == "1234#5678#"


def test_in_a_window_a_few_keys_at_any_speed_are_a_readers_only_if_enter_ends_them():
    assert (pumped("123456", 6_000, 3_000), pumped("123456\r", 6_000, 3_000)) == ("123456", "")


@pytest.mark.parametrize("digit", [pygame.K_KP6, pygame.K_RIGHT, pygame.K_6])
@pytest.mark.parametrize("alt", [pygame.K_LALT, pygame.K_RALT])
def test_a_key_that_is_sent_with_alt_held_is_no_digit(keyboard, alt, digit):
    tap = [down(digit), up(digit)]
    assert heard(keyboard, [down(alt), *tap, *tap, up(alt)]) == []
    assert [press.key for press in heard(keyboard, tap)] == ["6"]


def test_alt_holds_back_no_digit_once_the_focus_is_lost_or_if_it_is_a_slap_key(keyboard):
    heard(keyboard, [down(pygame.K_LALT), pygame.event.Event(pygame.WINDOWFOCUSLOST)])
    slapped = window(["left alt"])
    heard(slapped, [down(pygame.K_LALT)])
    for each in keyboard, slapped:
        assert heard(each, [down(pygame.K_KP6)]) == [KeyPress(5, "6", KeyDevice.NUMPAD)]
