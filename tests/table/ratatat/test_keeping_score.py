import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.cli import main
from referee.config import parse_config
from referee.devices.keypad import MatrixKeypad
from referee.devices.pins import open_pin_factory
from referee.errors import RefereeError
from referee.messages.inputs import KeyPress
from referee.messages.views import MenuView, RatATatView, Tone
from referee.rules.ratatat.deck import PowerCard
from referee.rules.ratatat.setup import RatATatRules
from referee.runtime.sdl import pygame
from referee.runtime.source import clock_us
from referee.screen.process.controls import WindowControls
from referee.table.ratatat.game import RatATatGame
from tests.devices.matrix import COLUMNS, ROWS, Matrix
from tests.table.evening import Evening, seated
from tests.table.ratatat.games import NAMES, playing, scores, taped

WHOLE_GAME = "2# 30A72 1105 D 37# 4# 36# *# 9#"  # from the main menu, with a slip or two


@pytest.mark.parametrize(
    ("by_totals", "keys", "most"), [(False, "9999307211284456", 18), (True, "36#12#12#19#", 13)]
)
def test_a_four_player_round_takes_few_keys_and_the_next_is_on_the_screen(by_totals, keys, most):
    evening = playing(4, by_totals)
    evening.keys(keys)
    assert len(keys) <= most
    assert scores(evening) == [[36, 12, 12, 19]]
    scene = evening.scene
    assert (scene.sheet.title, scene.deal) == ("Round 2 of 4", "Bob deals, Cy goes first")
    assert scene.banner.headline == "Bob and Cy share round 1 with 12"
    assert [column.leads for column in scene.sheet.columns] == [False, True, True, False]
    evening.keys(keys)
    assert len(scores(evening)) == 2


def test_the_sum_is_shown_as_it_grows_and_stays_after_the_last_card():
    evening = playing()
    evening.keys("307")
    assert evening.scene.task.figure == "3 + 0 + 7 = 10"
    evening.keys("2")
    assert evening.scene.banner.headline == "Ann: 3 + 0 + 7 + 2 = 12"


def test_a_power_card_waits_for_its_replacement():
    evening = playing()
    evening.keys("111A#C")
    assert evening.scene.task.cards == (1, 1, 1, PowerCard.DRAW_TWO)
    assert "replace" in evening.scene.task.message
    evening.keys("5 0000")
    assert scores(evening) == [[8, 0]]


def test_a_total_over_36_and_a_blank_are_refused_but_zero_is_a_score():
    evening = playing(by_totals=True)
    evening.keys("37#")
    assert evening.scene.task.message == "37 is too many: four 9s make 36"
    evening.keys("0# #")
    assert "not zero" in evening.scene.task.message
    evening.keys("#")
    assert isinstance(evening.scene, MenuView)
    evening.keys("* 36#")
    assert scores(evening) == [[0, 36]]


def test_a_fifth_3_is_queried_and_can_be_accepted_or_erased():
    evening = playing(3)
    evening.keys("3333 1213 7")
    assert (evening.scene.task.tone, evening.scene.task.cards) == (Tone.BAD, (1, 2, 1, 3))
    evening.keys("*3# 9999")
    assert scores(evening) == [[12, 7, 36]]


def test_star_takes_back_a_digit_then_a_hand_then_a_round():
    evening = playing()
    evening.keys("1111 2222 3333 4")
    seen = []
    for keys in "*", "*#", "*#", "*#":
        evening.keys(keys + "0")
        seen.append((evening.scene.sheet.title[:7], evening.scene.task.badge.name))
        evening.keys("*")
    assert seen == [("Round 2", "Bob"), ("Round 2", "Ann"), ("Round 1", "Bob"), ("Round 1", "Ann")]


def test_the_first_slap_is_the_call_and_the_caller_shows_first():
    evening = playing(3, by_totals=True, caller_penalty=10)
    evening.slap(2, 3)
    assert evening.scene.banner.detail == "One more turn: Cy and Ann"
    evening.keys("6# 5# 4# 1#")
    evening.slap(3)  # a knock while the cards are being shown
    evening.keys("2# 3#")
    assert scores(evening) == [[4, 16, 5], [1, 2, 3]]


def test_a_typo_that_ended_the_game_is_corrected():
    evening = playing(by_totals=True, limit=30)
    evening.keys("31# 4# 1")
    assert (evening.scene.headline, evening.cues[-1]) == ("Bob wins", ("GAME_WON", 2))
    evening.keys("C")
    evening.choose("Round 1", "Ann")
    evening.keys("13#")
    assert evening.scene.sheet.title == "Round 2"
    assert evening.said[-2:] == ["Totals: Ann 13, Bob 4", "Not finished after 1 round"]


def test_coming_going_voiding_and_stopping():
    evening = playing(by_totals=True, rounds=9)
    evening.keys("3# 8# #")
    evening.choose("Players", "Someone joins", "Button 4", "A new name")
    evening.keys("3# 30# 30# 30# #")
    evening.choose("Put something right", "Round 2", "Void")
    evening.keys("#")
    assert evening.scene.sheet.title == "Round 3 of 10"
    evening.keys("0# 5# 1# #")
    evening.choose("Players", "Someone leaves", "Ann")
    evening.keys("# #")
    evening.choose("End the game", "Now")
    evening.keys("#")
    assert evening.scene.headline == "D wins"
    assert [column.total for column in evening.scene.columns] == [9, 13, 3]
    assert (taped(evening)["totals"], taped(evening)["winners"]) == ([3, 13, 9], [3])


def test_options_and_a_rematch_that_passes_the_deal():
    evening = Evening(seating=seated(*NAMES[:3]))
    evening.keys("2A")
    evening.choose("First dealer", "Cy", "Key each hand", "Length", "Rounds")
    evening.keys("1# * # 1#2#3# A")
    assert evening.scene.deal == "Ann deals, Bob goes first"
    assert evening.tape.setup.rules == RatATatRules(rounds=1)


def test_a_timed_game_is_carried_on_after_a_power_cut():
    before = playing(by_totals=True, minutes=2)
    before.keys("1# 2# 3#")
    before.wait(70_000)
    after = Evening(by_totals=True)
    after.stage.open(RatATatGame(after.stage, before.tape.setup, print, before.tape.events))
    assert (after.scene.sheet.aside, after.scene.task.badge.name) == ("0:50", "Bob")
    after.wait(60_000)
    assert after.scene.sheet.aside == "last round"
    after.keys("0#")
    assert after.scene.headline == "Bob wins"


BUTTONS_AND_WAITS = st.integers(1, 7) | st.sampled_from([2500.0, 11_000.0])
KEYS = st.text("0123456789#*ABCD", max_size=6) | st.sampled_from(["1123", "7#", "*#", "*A", "##"])


@settings(max_examples=12, derandomize=True, database=None, deadline=None)
@given(
    st.integers(2, 4), st.booleans(), st.lists(KEYS | BUTTONS_AND_WAITS, min_size=30, max_size=30)
)
def test_whatever_is_pressed_the_tape_agrees_with_the_screen(seats, by_totals, doings):
    evening = playing(seats, by_totals, limit=60, caller_penalty=3)
    for doing in doings:
        {str: evening.keys, int: evening.slap, float: evening.wait}[type(doing)](doing)
        if not any(isinstance(scene, RatATatGame) for scene in evening.stage.scenes):
            break
        if isinstance(evening.scene, RatATatView):
            shown = sorted(column.total for column in evening.scene.sheet.columns)
            assert shown == sorted(t for t in taped(evening)["totals"] if t is not None)


def test_a_whole_game_through_the_matrix_scanner():
    factory = open_pin_factory("mock", None)
    matrix = Matrix(factory)
    keypad = MatrixKeypad(factory, ROWS, COLUMNS)
    evening = Evening(seating=seated("Ann", "Bob"))
    try:
        matrix.rest()
        for key in WHOLE_GAME.replace(" ", ""):
            if key == "7":
                matrix.down("124")  # three corners of a square, which make a ghost 5
                matrix.hold()
                matrix.up("124")
                matrix.rest()
            matrix.type(key, bounces=2)
        for press in keypad.collect(clock_us()).inputs:
            evening.hear(KeyPress(evening.us, press.key, press.device))
    finally:
        keypad.close()
    assert (scores(evening), evening.scene.headline) == (
        [[12, 7], [4, 9]],
        "Ann and Bob share the win",
    )


def test_a_whole_game_through_a_numpad():
    codes = {str(digit): getattr(pygame, f"K_KP{digit}") for digit in range(10)}
    codes |= {"#": pygame.K_KP_ENTER, "*": pygame.K_KP_MULTIPLY}
    codes |= {"A": pygame.K_KP_DIVIDE, "D": pygame.K_KP_PERIOD}
    keyboard, evening = WindowControls(parse_config("")), Evening(seating=seated("Ann", "Bob"))
    for key in WHOLE_GAME.replace(" ", ""):
        kinds = pygame.KEYDOWN, pygame.KEYUP
        events = [pygame.event.Event(kind, key=codes[key], unicode="") for kind in kinds]
        evening.hear(*keyboard.translate(events, evening.us))
        evening.wait(100)
        evening.hear(*keyboard.translate([], evening.us))
    assert scores(evening) == [[12, 7], [4, 9]]


def test_the_configuration_sets_the_rules_and_the_entry():
    ratatat = parse_config('[ratatat]\nlimit = 100\nentry = "Totals"').ratatat
    assert (ratatat.rules, ratatat.entry) == (RatATatRules(limit=100), "totals")
    with pytest.raises(RefereeError, match="did you mean rounds"):
        parse_config("[ratatat]\nround = 3")


@pytest.mark.parametrize("options", [["--cards", "box"], ["--players", "A,B,C,D,E,F,G"]])
def test_the_command_refuses_what_the_game_cannot_use(options, capsys):
    assert main(["play", "ratatat", *options]) == 2
    assert options[0] in capsys.readouterr().err
