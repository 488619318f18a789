"""An award goes only to a player who alone was best at something good."""

import pytest

from referee.messages.speech import Phrase
from referee.messages.story import Feat
from referee.messages.summary import GameEnd, Summary, Tally, Timed
from referee.rules.ratatat.entries import Caller, Hand
from referee.rules.ratatat.game import RatATat
from referee.rules.ratatat.setup import RatATatRules, RatATatSetup
from referee.table.ratatat.summary import summary_of
from referee.table.shared.story.awards import awards
from referee.table.shared.story.course import Course, ratatat_course
from referee.text.language import english
from tests.table.ratatat.games import NAMES, playing
from tests.table.ratscrew.games import stacked, started
from tests.words import in_words


def shown(evening):
    return [(a.title, a.badge.name, a.figure) for a in evening.scene.epilogue.awards]


def graph(evening):
    return {column.badge.name: column.totals for column in evening.scene.epilogue.graph}


def given(*figures, course=None):
    tallies = (
        Tally(seat, "ABCD"[seat - 1], seat, seat == 1, **({"score": None} | own))
        for seat, own in enumerate(figures, 1)
    )
    return [
        in_words(tuple(a))
        for a in awards(Summary(GameEnd.DECLARED, tuple(tallies)), course or Course())
    ]


def race(evening, cards, *after_ms):
    evening.keys("1" * cards, gap_ms=0)
    for button, ms in enumerate(after_ms, 1):
        evening.press(button, ms)
    evening.wait(2000)


def test_every_feat_can_be_spoken():
    assert [english(Phrase[feat.name](name="Ann")) for feat in Feat] == [
        f"{english(feat.label)}: Ann" for feat in Feat
    ]


def test_a_game_of_rat_screw_ends_with_its_awards_and_its_graph():
    evening = stacked("2H 7H 3C 3D 5C", "4S 7S 3S 9S 8D")
    race(evening, 4, 400, 390)
    race(evening, 2, 250, 300)
    evening.keys("#")
    evening.choose("End the game", "Now")
    evening.keys("#")
    assert graph(evening) == {"Ann": (5, 3, 4), "Bob": (5, 7, 6)}
    assert shown(evening) == [
        ("Fastest hand", "Ann", "250.0 ms"),
        ("Closest win", "Bob", "10.0 ms before Ann"),
        ("Biggest pile", "Bob", "4 cards"),
        ("Longest lead", "Bob", "ahead for 2 piles"),
    ]
    evening.wait(2000)
    evening.keys("#")
    evening.choose("Awards")
    assert len(shown(evening)) == 4


def test_an_undone_slap_earns_nothing():
    evening = stacked("7H 3C 5C", "7S 3S 9S")
    race(evening, 2, 200, 210)
    evening.keys("*#")
    evening.keys("#")
    evening.choose("End the game", "Say who", "Bob")
    assert (evening.scene.headline, shown(evening), graph(evening)) == ("Bob wins", [], {})


def test_with_no_counts_there_are_awards_but_no_graph():
    evening = started("ask")
    for _ in range(3):
        evening.slap(2, 1)
        evening.wait(8000)
    evening.keys("#")
    evening.choose("End the game", "Say who", "Bob")
    assert shown(evening) == [
        ("Most races", "Bob", "3 races"),
        ("Closest win", "Bob", "20.0 ms before Ann"),
    ]
    assert graph(evening) == {}


@pytest.mark.parametrize(("handicaps", "buttons"), [({}, (2,)), ({"Bob": -100}, (1, 2))])
def test_a_lone_press_or_a_head_starts_margin_earns_nothing(handicaps, buttons):
    evening = started("ask", handicaps=handicaps)
    for _ in range(3):
        evening.slap(*buttons)
        evening.wait(8000)
    evening.keys("#")
    evening.choose("End the game", "Say who", "Bob")
    assert shown(evening) == ([("Most races", "Bob", "3 races")] if handicaps else [])


def test_a_game_of_rat_a_tat_cat_ends_with_its_awards():
    evening = playing(3, by_totals=True)
    evening.keys("20# 9# 5# #  1# 9# 8# #  2# 9# 20# #")
    assert graph(evening) == {"Ann": (0, 20, 21, 23), "Bob": (0, 9, 18, 27), "Cy": (0, 5, 13, 33)}
    assert shown(evening) == [
        ("Best hand", "Ann", "1 point"),
        ("Best comeback", "Ann", "from 15 behind to the lead"),
        ("Most rounds", "Ann", "2 rounds"),
        ("Steadiest", "Bob", "no hand over 9"),
        ("Longest lead", "Cy", "ahead for 2 rounds"),
    ]


def test_a_point_made_up_from_far_behind_is_no_comeback():
    evening = playing(3, by_totals=True)
    evening.keys("10# 6# 26# #  12# 4# 8# #  10# 11# 36# #")
    labels = [label for label, _, _ in shown(evening)]
    assert ("Best hand" in labels, "Best comeback" in labels) == (True, False)


@pytest.mark.parametrize(("other_us", "awarded"), [(304_000, 0), (306_000, 0), (309_000, 1)])
def test_times_too_near_to_tell_apart_earn_nothing(other_us, awarded):
    coarse = (
        {"reactions_us": (us,), "reaction_resolution_us": 10_000} for us in (299_000, other_us)
    )
    assert given(*coarse) == [(Feat.FASTEST_HAND, 1, "about 300 ms")][:awarded]


def test_the_steadiest_needs_three_slaps_and_a_rival():
    even, wild, few = ({"reactions_us": t} for t in ((4e5, 4e5, 4e5), (2e5, 4e5, 6e5), (3e5, 3e5)))
    assert (Feat.STEADIEST, 1, "varied by 0.00 ms") in given(even, wild, few)
    assert Feat.STEADIEST not in [award[0] for award in given(even, few)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"piles": 0, "wrong_slaps": 0}, {"piles": 0, "wrong_slaps": 0}),
        ({"races_won": 4}, {"races_won": 4}),
        ({"races_won": 1}, {"races_won": 0}),
        ({"wrong_slaps": 0}, {"wrong_slaps": 9}),  # one kept still, and the other was "boldest"
        ({"wrong_slaps": 5, "races_won": 1}, {"wrong_slaps": 9}),
        ({"closest": Timed(900_000, 1), "closest_to": 2}, {}),
        ({"piles": 9}, {"piles": 2}),  # as an old game counted first presses, with no pile seen
    ],
)
def test_a_shared_best_or_a_poor_one_earns_nothing(one, other):
    assert given(one, other) == []


def owners(feat, *figures, course=None):
    return [seat for award, seat, _ in given(*figures, course=course) if award is feat]


def test_the_greatest_comeback_in_cards_wins():
    course = Course(({1: 18, 2: 17, 3: 17}, {1: 14, 2: 2, 3: 36}, {1: 20, 2: 19, 3: 13}))
    scores = ({"score": cards} for cards in (20, 19, 13))
    assert owners(Feat.BEST_COMEBACK, *scores, course=course) == [2]


@pytest.mark.parametrize(("low", "end", "owner"), [(17, 52, []), (9, 17, []), (9, 18, [1])])
def test_a_comeback_is_from_half_the_deal_to_all_of_it(low, end, owner):
    course = Course(({1: 18}, {1: low}, {1: end}))
    assert owners(Feat.BEST_COMEBACK, {"score": end}, course=course) == owner


@pytest.mark.parametrize(
    ("feat", "worse", "better"),
    [
        (Feat.FASTEST_HAND, {"reactions_us": (300_000,)}, {"reactions_us": (900_000, 200_000)}),
        (Feat.STEADIEST, {"reactions_us": (2e5, 3e5, 4e5)}, {"reactions_us": (5e5, 5e5, 6e5)}),
        (Feat.MOST_PILES, {"piles": 3}, {"piles": 4}),
        (Feat.COOLEST_HEAD, {"wrong_slaps": 1}, {"wrong_slaps": 0, "races_won": 1}),
        (Feat.MOST_RACES, {"races_won": 3}, {"races_won": 4}),
        (
            Feat.CLOSEST_WIN,
            {"closest": Timed(9000, 1), "closest_to": 2},
            {"closest": Timed(4000, 1), "closest_to": 1},
        ),
    ],
)
def test_the_better_figure_wins(feat, worse, better):
    assert owners(feat, worse, better, course=Course(piles=((1, 5),))) == [2]


def test_the_biggest_pile_and_the_longest_lead_win():
    leads = [{1: 27, 2: 25}] * 2 + [{1: 25, 2: 27}] * 3
    course = Course(({1: 26, 2: 26}, *leads), ((1, 5), (2, 9), (1, 8)))
    for feat in Feat.BIGGEST_PILE, Feat.LONGEST_LEAD:
        assert owners(feat, {}, {}, course=course) == [2]


def rounds_of(*hands, callers=()):
    """Who has each award after these rounds of Rat-a-Tat Cat."""
    setup = RatATatSetup(
        NAMES[: len(hands[0])], rules=RatATatRules(rounds=len(hands)), stays_open=False
    )
    events = [
        Hand(0, seat, total=total) for totals in hands for seat, total in enumerate(totals, 1)
    ]
    events += [Caller(1, seat, number) for number, seat in enumerate(callers, 1)]
    summary = summary_of(RatATat(setup, events))
    return {award.feat: award.seat for award in awards(summary, ratatat_course(summary))}


@pytest.mark.parametrize(("behind", "owner"), [(9, None), (10, 2)])
def test_a_comeback_in_points_is_a_win_from_far_behind(behind, owner):
    assert rounds_of((0, behind), (30, 1)).get(Feat.BEST_COMEBACK) == owner


def test_the_better_figure_wins_each_award_at_rat_a_tat_cat():
    hands = (1, 17, 30), (8, 18, 12), (30, 17, 16), (30, 17, 0), (30, 17, 9)
    assert rounds_of(*hands, callers=(1, 2, 3, 3, 2)) == {
        Feat.BEST_HAND: 3,
        Feat.BEST_COMEBACK: 3,
        Feat.MOST_ROUNDS: 3,
        Feat.STEADIEST: 2,
        Feat.SHARPEST_CALLER: 3,
        Feat.CLOSEST_WIN: 3,
        Feat.LONGEST_LEAD: 1,
    }


def test_four_level_callers_are_not_the_sharpest_and_nor_is_one_who_mostly_lost():
    hands = [tuple(5 if seat == low else 34 for seat in range(4)) for low in range(4)]
    assert Feat.SHARPEST_CALLER not in rounds_of(*hands, callers=(1, 2, 3, 4))
    assert Feat.SHARPEST_CALLER not in rounds_of(*hands, callers=(1, 1, 1, 1))


def test_a_hand_of_34_points_earns_nothing():
    assert rounds_of((2, 34)) == {Feat.BEST_HAND: 1}
    assert rounds_of((30, 34)) == {}
