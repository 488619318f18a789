import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.cli import main
from referee.config import parse_config
from referee.devices.keypad import MatrixKeypad
from referee.devices.pins import open_pin_factory
from referee.errors import RefereeError
from referee.messages.inputs import KeyPress
from referee.messages.views import GuideView, RatATatView, Tone
from referee.rules.ratatat.setup import RatATatRules
from referee.runtime.sdl import pygame
from referee.runtime.source import clock_us
from referee.screen.process.controls import WindowControls
from referee.table.ratatat.game import RatATatGame
from tests.devices.matrix import COLUMNS, ROWS, Matrix
from tests.table.evening import Evening, seated
from tests.table.ratatat.games import NAMES, marked, playing, scores, shown, spoken, taped

WHOLE_GAME = "2# 3072 1106 A1105 # C3* 37# 4# 36# *# 9# #"  # from the main menu, with a slip or two


@pytest.mark.parametrize(
    ("by_totals", "keys", "most"), [(False, "9999307211284456#", 17), (True, "36#12#12#19##", 13)]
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
    assert evening.scene.banner.detail == "3 + 0 + 7 = 10"
    evening.keys("2")
    assert evening.scene.task.hands[0].points == 12


def test_a_round_stays_open_with_every_hand_in_view_until_the_scorekeeper_closes_it():
    evening = playing(3)
    evening.keys("3072 1120 #")
    assert (evening.scene.banner.detail, marked(evening)) == ("A missing hand is not zero", "Cy")
    evening.keys("9958")
    evening.wait(3_600_000)
    assert (shown(evening), scores(evening)) == ("3072 1120 9958", [])
    assert evening.scene.banner.headline == "Bob has the lowest hand"
    assert evening.cues[-1] == ("WON", 2)
    evening.keys("##", hasty=True)
    assert (scores(evening), evening.scene.sheet.title) == ([[12, 4, 31]], "Round 2 of 3")


def test_the_sheet_is_up_during_play_with_the_rules_in_the_first_round_and_on_request():
    evening = playing()
    headings = [figure.heading for figure in evening.scene.task.figures]
    assert headings == ["One look", "Peek", "Swap", "Draw Two"]
    evening.keys("1111 2222 #")
    assert (evening.scene.task, evening.scene.sheet.rows[0].scores[1].points) == (None, 8)
    evening.keys("D")
    assert isinstance(evening.scene.task, GuideView)


@pytest.mark.parametrize("caller", [None, 1, 2, 3])
def test_the_marked_hand_is_the_one_that_is_spoken_and_first_in_the_list(caller):
    evening = playing(3)
    if caller:
        evening.slap(caller)
        assert spoken(evening) == "The scoring starts with Ann."
    assert evening.view.hints[0].does == "score, from Ann"
    evening.keys("1")
    assert (shown(evening), marked(evening), spoken(evening)) == ("1 - -", "Ann", "Ann's hand.")
    evening.keys("234")
    assert (marked(evening), spoken(evening)) == ("Bob", "Bob's hand.")


def test_a_button_or_a_key_marks_a_hand_and_then_the_mark_moves_to_the_next_empty_one():
    evening = playing(4)
    evening.keys("B 2222")
    evening.slap(4)
    assert (marked(evening), spoken(evening)) == ("Di", "Di's hand.")
    evening.keys("4444 1111")
    assert (shown(evening), marked(evening)) == ("1111 2222 - 4444", "Cy")
    evening.keys("A 5555 3333")
    assert (shown(evening), marked(evening)) == ("1111 5555 3333 4444", None)


def test_two_hands_are_swapped_in_the_open_round_or_a_closed_one():
    evening = playing(3)
    evening.keys("1111 2222 C")
    evening.choose("Swap two hands", "Ann", "Cy")
    assert (shown(evening), marked(evening)) == ("- 2222 1111", "Ann")
    evening.keys("3333 # #")
    evening.choose("Put something right", "Round 1", "Swap two hands", "Ann", "Bob")
    assert scores(evening) == [[8, 12, 4]]


def test_who_called_is_changed_without_moving_a_hand():
    evening = playing(3, caller_penalty=10)
    evening.slap(2)
    evening.keys("1111 22 C")
    evening.choose("Who called", "Cy")
    evening.keys("22 3333")
    assert shown(evening) == "1111 2222 3333"
    evening.keys("#")
    assert scores(evening) == [[4, 8, 22]]


def test_a_total_over_36_and_a_blank_are_refused_but_zero_is_a_score():
    evening = playing(by_totals=True)
    evening.keys("37#")
    assert evening.scene.banner.detail == "37 is too many: four 9s make 36"
    evening.keys("0# #")
    assert "not zero" in evening.scene.banner.detail
    evening.keys("36# #")
    assert scores(evening) == [[0, 36]]


def test_a_fifth_3_is_queried_until_the_table_accepts_it():
    evening = playing(3)
    evening.keys("3333 1213 9999")
    banner = evening.scene.banner
    assert (banner.tone, banner.detail) == (
        Tone.BAD,
        "The 3 has shown 5 times, but the deck has only 4",
    )
    evening.keys("#")
    assert scores(evening) == [[12, 7, 36]]


def test_star_takes_back_a_digit_then_a_hand_then_the_end_of_the_round():
    evening = playing()
    evening.keys("1111 2222 # 3333 4 *")
    assert shown(evening) == "3333 -"
    evening.keys("*# *#")
    assert (evening.scene.sheet.title, shown(evening)) == ("Round 1 of 2", "1111 2222")
    evening.keys("*#")
    assert (shown(evening), marked(evening)) == ("1111 -", "Bob")


def test_a_typo_that_ended_the_game_is_corrected():
    evening = playing(by_totals=True, limit=30)
    evening.keys("31# 4# # 1")
    assert (evening.scene.headline, evening.cues[-1]) == ("Bob wins", ("GAME_WON", 2))
    evening.keys("C")
    evening.choose("Round 1", "Ann")
    evening.keys("13#")
    assert evening.scene.sheet.title == "Round 2"
    assert evening.said[-2:] == ["Totals: Ann 13, Bob 4", "Not finished after 1 round"]


def test_coming_going_voiding_and_stopping():
    evening = playing(by_totals=True, rounds=9)
    evening.keys("3# 8# # #")
    evening.choose("Players", "Someone joins", "Button 4", "A new name")
    evening.keys("3# 30# 30# 30# # #")
    evening.choose("Put something right", "Round 2", "Void")
    evening.keys("#")
    assert evening.scene.sheet.title == "Round 3 of 10"
    evening.keys("0# 5# 1# # #")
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
    evening.keys("1# * # 1#2#3# # A")
    assert evening.scene.deal == "Ann deals, Bob goes first"
    assert evening.tape.setup.rules == RatATatRules(rounds=1)


def test_a_timed_game_is_carried_on_after_a_power_cut():
    before = playing(by_totals=True, minutes=2)
    before.keys("1# 2# # 3#")
    before.wait(69_000)
    after = Evening(by_totals=True)
    after.stage.open(RatATatGame(after.stage, before.tape.setup, print, before.tape.events))
    assert (after.scene.sheet.aside, marked(after)) == ("0:50", "Bob")
    after.wait(60_000)
    assert after.scene.sheet.aside == "last round"
    after.keys("0# #")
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
            evening.wait(1000)
    finally:
        keypad.close()
    assert (scores(evening), evening.scene.headline) == (
        [[12, 7], [4, 9]],
        "Ann and Bob share the win",
    )


def test_a_whole_game_through_a_numpad():
    codes = {str(digit): getattr(pygame, f"K_KP{digit}") for digit in range(10)}
    codes |= {"#": pygame.K_KP_ENTER, "*": pygame.K_KP_MULTIPLY}
    codes |= {"A": pygame.K_KP_DIVIDE, "C": pygame.K_KP_PLUS}
    keyboard, evening = WindowControls(parse_config("")), Evening(seating=seated("Ann", "Bob"))
    for key in WHOLE_GAME.replace(" ", ""):
        kinds = pygame.KEYDOWN, pygame.KEYUP
        events = [pygame.event.Event(kind, key=codes[key], unicode="") for kind in kinds]
        evening.hear(*keyboard.translate(events, evening.us))
        evening.wait(100)
        evening.hear(*keyboard.translate([], evening.us))
        evening.wait(1000)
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
