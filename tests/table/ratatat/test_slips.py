"""Doubled digits, stray stars, cheers and wrong calls."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.messages.views import GuideView, HandsView, HandView, Tone, WinnerView
from referee.rules.ratatat.entries import Call
from referee.table.ratatat.spare_keys import KeyedDigit, guesses
from tests.table.ratatat.games import playing, scores, taped


def shown(evening):
    return ["".join(map(str, hand.cards)) for hand in evening.scene.task.hands]


def calls(evening):
    return [event.seat for event in evening.tape.events if isinstance(event, Call)]


def slipped(seats=3, **rules):
    """A round of 3072, 1120 and 9958, with the 7 keyed twice in quick succession."""
    evening = playing(seats, **rules)
    evening.keys("30", gap_ms=400)
    evening.keys("7", gap_ms=60)
    evening.keys("72 1120 9958", gap_ms=400)
    evening.wait(2000)
    return evening


def test_a_clean_round_shows_its_hands_then_the_guide_and_needs_no_other_key():
    evening = playing()
    assert isinstance(evening.scene.task, GuideView)
    evening.keys("3")
    assert isinstance(evening.scene.task, HandView)
    evening.keys("072 1120")
    evening.wait(5000)
    assert shown(evening) == ["3072", "1120"]
    assert [hand.tone for hand in evening.scene.task.hands] == [Tone.PLAIN, Tone.GOOD]
    evening.wait(15_000)
    guide = evening.scene.task
    assert [(c.badge.name, c.role) for c in guide.order] == [("Ann", ""), ("Bob", "deals")]
    assert [figure.heading for figure in guide.figures] == ["One look", "Peek", "Swap", "Draw Two"]


def test_a_doubled_digit_is_noticed_and_mended_with_one_key_and_one_undo_takes_that_back():
    evening = slipped()
    assert (evening.scene.banner.detail, evening.cues[-1]) == (
        "Was the 7 keyed twice?",
        ("IGNORED",),
    )
    assert (shown(evening), scores(evening)) == (["3072", "1120", "9958"], [[17, 6, 23]])
    evening.keys("##", hasty=True)
    assert (scores(evening), evening.scene.task.title) == (
        [[12, 4, 31]],
        "Round 1: check the hands",
    )
    evening.keys("*#")
    assert scores(evening) == [[17, 6, 23]]


@pytest.mark.parametrize(
    ("keys", "result"),
    [("A#", [17, 5, 31]), ("*", [17, 6, 23]), ("B 1111 2222 * 3333 4444", [4, 12, 16])],
    ids=["another guess", "as keyed", "keyed again"],
)
def test_the_guess_can_be_turned_down(keys, result):
    evening = slipped()
    evening.keys(keys)
    assert (scores(evening), evening.view.notices) == ([result], ())
    assert isinstance(evening.scene.task, HandsView)


def test_an_unanswered_spare_blocks_no_call_joins_no_hand_and_can_be_mended_later():
    evening = slipped()
    evening.wait(30_000)
    evening.slap(1)
    assert (calls(evening), evening.view.notices[0][:26]) == ([1], "Round 1 had a key too many")
    evening.keys("#")
    evening.choose("Mend round 1")
    evening.keys("# 0000 1111 2222")
    assert scores(evening) == [[12, 4, 31], [0, 4, 8]]


def test_a_cheer_for_a_mended_round_is_no_call():
    evening = slipped()
    evening.wait(20_000)
    evening.keys("#")
    evening.slap(2)
    assert calls(evening) == []


def test_a_stray_key_that_doubles_nothing_is_shown_and_changes_nothing():
    evening = playing()
    evening.keys("1234 5678 9")
    evening.wait(2000)
    assert evening.scene.banner.detail == "The 9 came after the last hand"
    evening.keys("#")
    assert scores(evening) == [[10, 26]]


def test_erasing_the_spare_digit_still_brings_the_offer():
    evening = playing()
    evening.keys("30772 1230 *")
    evening.wait(2000)
    evening.keys("#")
    assert scores(evening) == [[12, 6]]


def test_a_knock_on_the_keypad_is_not_the_first_card_of_a_hand_minutes_later():
    evening = playing()
    evening.keys("5")
    evening.wait(60_000)
    assert isinstance(evening.scene.task, GuideView)
    evening.keys("1111 2222")
    assert scores(evening) == [[4, 8]]


def test_an_offer_that_nobody_reads_gives_the_keys_back():
    evening = slipped()
    evening.wait(60_000)
    evening.keys("B0000 1111 2222")
    assert scores(evening) == [[17, 6, 23], [0, 4, 8]]


def test_a_spare_after_the_last_round_is_noticed_too_and_mending_can_change_the_winner():
    evening = playing(rounds=1)
    evening.keys("99100 333A3#", hasty=True)  # for 9100 and 3333, with a yes from habit
    assert evening.scene.headline == "Bob wins"
    evening.wait(2000)
    assert evening.scene.banner.headline == "One key too many"
    evening.keys("#")
    assert (evening.scene.headline, scores(evening)) == ("Ann wins", [[10, 12]])


def test_old_scores_can_be_copied_out_without_a_pause():
    evening = playing(rounds=3)
    evening.keys("1111 2222 3333 4444", gap_ms=1500)
    evening.wait(5000)
    assert (scores(evening), evening.view.notices) == ([[4, 8], [12, 16]], ())


@settings(max_examples=100, derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.integers(0, 3), min_size=8, max_size=24),
    st.sets(st.integers(0, 7), min_size=1, max_size=3),
)
def test_quick_repeats_are_the_first_guess_among_any_true_pairs(cards, doubled):
    strokes = []
    for place, card in enumerate(cards):
        strokes += [
            KeyedDigit(card, place * 400 + again * 80) for again in range(1 + (place in doubled))
        ]
    assert guesses(strokes, len(doubled))[0].cards == tuple(cards)


def test_erasing_a_refused_total_touches_neither_the_last_total_nor_a_correction():
    evening = playing(3, by_totals=True)
    evening.keys("1# 2# 3# #")
    evening.choose("Put something right", "Round 1", "Ann")
    evening.keys("11# 5# 37#")
    before = evening.tape.events
    evening.keys("** ***", hasty=True)
    assert (evening.tape.events, evening.scene.task.figure) == (before, "")
    evening.keys("* 27# 9#")  # one star too many, and the keyer does not look up
    assert scores(evening) == [[11, 2, 3], [5, 27, 9]]


def test_a_doubled_digit_in_a_total_is_never_entered_as_its_first_two():
    evening = playing(by_totals=True)
    evening.keys("112#")
    assert evening.scene.task.message == "112 is too many: four 9s make 36"
    evening.keys("12# 3#")
    assert scores(evening) == [[12, 3]]


def test_an_undo_says_what_it_is_and_can_be_redone():
    evening = playing()
    evening.keys("3072 1120 *")
    assert evening.scene.text == ("Bob's hand in round 1: 1 + 1 + 2 + 0 = 4.",)
    evening.keys("# *# *")
    assert (evening.scene.title, scores(evening)) == ("Redo this?", [])
    evening.keys("A *A")
    assert scores(evening) == [[12, 4]]


def test_a_cheer_is_no_call_and_each_ignored_press_says_why():
    evening = playing(3, by_totals=True, limit=30)
    evening.keys("1# 2# 30#")
    why = []
    for wait_ms, keys, button in (0, "", 1), (10_000, "", 3), (0, "", 5), (0, "4", 1), (0, "#", 2):
        evening.wait(wait_ms)
        evening.keys(keys)
        evening.slap(button)
        why.append(evening.view.notices[0].split(",")[0].split(":")[0])
    assert why == [
        "That was a cheer",
        "Cy is out",
        "Nobody is playing at button 5",
        *["Scoring has begun"] * 2,
    ]
    assert (calls(evening), evening.cues[-1]) == ([], ("IGNORED", 2))


def test_a_wrong_call_is_taken_back():
    evening = playing(3, by_totals=True, caller_penalty=10)
    evening.slap(2, 3)
    assert evening.view.notices == ("Bob has already called",)
    roles = [(column.badge.name, column.role) for column in evening.scene.task.order]
    assert roles == [("Cy", "last turn"), ("Ann", "last turn"), ("Bob", "called")]
    evening.keys("*#")
    evening.slap(3)
    evening.keys("5# 1# 9#")
    assert scores(evening) == [[1, 9, 15]]


def test_a_knock_on_the_keypad_in_play_blocks_no_call():
    evening = playing()
    evening.keys("5")
    evening.wait(10_000)
    evening.slap(2)
    evening.keys("1111 2222")
    assert scores(evening) == [[8, 4]]


def test_the_last_round_has_its_winner_and_the_table_can_add_one_more():
    evening = playing(by_totals=True)
    evening.keys("1# 9# 5# 4#")
    assert evening.scene.headline == "Ann wins"
    assert evening.scene.last_round.title == "Bob wins round 2 with 4"
    assert evening.cues[-2:] == [("WON", 2), ("GAME_WON", 1)]
    evening.keys("#")
    evening.choose("One more round")
    assert evening.scene.sheet.title == "Round 3 of 3"
    evening.keys("20# 0#")
    assert isinstance(evening.scene, WinnerView)
    assert taped(evening)["winners"] == [2]
