import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.rules.events import Redo, Tick, Undo
from referee.rules.ratatat import sheet
from referee.rules.ratatat.deck import too_many
from referee.rules.ratatat.entries import (
    ButtonsOnSheet,
    Call,
    Caller,
    CloseRound,
    CloseSheet,
    ComeBack,
    Hand,
    Hands,
    JoinSheet,
    LeaveSheet,
    NameOnSheet,
    OneMoreRound,
    RulesOnSheet,
    SwapHands,
    Void,
)
from referee.rules.ratatat.game import RatATat, Refusal
from referee.rules.ratatat.setup import RatATatRules, RatATatSetup
from referee.store.tape.results import ratatat_results

ANN, BOB, CY, DI = 1, 2, 3, 4


class Game(RatATat):
    def __init__(self, seats=3, dealer=1, stays_open=True, **rules):
        players, agreed = tuple("ABCDEF"[:seats]), RatATatRules(**rules)
        super().__init__(RatATatSetup(players, dealer, agreed, stays_open=stays_open))
        self.us = 7_000_000_000

    def tell(self, kind, *args, **kwargs):
        return self.feed(kind(self.us, *args, **kwargs))

    def play(self, *rounds):
        for totals in rounds:
            for seat, total in enumerate(totals, 1):
                if total is not None:
                    assert self.tell(Hand, seat, total=total) is None
            if self.whole:
                assert self.tell(CloseRound) is None
        return self

    def correct(self, number, seat, total):
        assert self.tell(Hand, seat, total=total, round=number) is None

    def __getitem__(self, name):
        return ratatat_results(self)[name]

    def each(self, name):
        return [row[name] for row in self["rounds"]]


def test_one_deal_each_and_ties_share():
    game = Game(dealer=3).play((5, 5, 9), (0, 36, 1))
    assert game["winners"] == []
    game.play((8, 0, 3))
    assert game.each("dealer") == [3, 1, 2]
    assert game.each("winners") == [[ANN, BOB], [ANN], [BOB]]
    assert (game["totals"], game["winners"]) == ([13, 41, 13], [ANN, CY])
    assert game.tell(Hand, ANN, total=1) is Refusal.OVER


def test_a_round_closes_only_when_it_is_whole_and_the_scorekeeper_says_so():
    game = Game().play((5, 6))
    assert game.tell(CloseRound) is Refusal.HAND_MISSING
    game.tell(Hand, CY, total=0)
    game.tell(SwapHands, (ANN, CY))
    assert (game["rounds"], game.lowest) == ([], (ANN,))
    game.tell(CloseRound)
    assert game.each("scores") == [[0, 6, 5]]


def test_on_an_old_tape_a_round_closes_on_its_last_score_and_a_second_hand_replaces_the_first():
    game = Game(stays_open=False).play((5, 6), (7,))
    assert (game["rounds"], game["totals"]) == ([], [0, 0, 0])
    game.tell(Hand, CY, (0, 0, 0, 0), round=1)
    assert game.each("scores") == [[7, 6, 0]]
    assert game.tell(Hand, CY, total=1, round=3) is Refusal.NO_SUCH_ROUND


@pytest.mark.parametrize(("hand", "score"), [(4, 4), (5, 5), (6, 16), (36, 46)])
def test_only_a_beaten_caller_pays_and_a_second_call_is_ignored(hand, score):
    game = Game(caller_penalty=10)
    game.tell(Call, BOB)
    assert game.tell(Call, CY) is Refusal.SECOND_CALL
    assert game.play((5, hand, 9)).each("scores") == [[5, score, 9]]


def test_the_penalty_follows_a_correction():
    game = Game(caller_penalty=10)
    game.tell(Call, BOB)
    game.play((5, 6, 9)).correct(1, ANN, 7)
    assert game["totals"] == [7, 6, 9]
    game.tell(Caller, CY, 1)
    assert game["totals"] == [7, 6, 19]


def test_the_limit_puts_players_out_and_the_deal_passes_over_them():
    game = Game(limit=30).play((1, 30, 2), (1, None, 2), (1, None, 2), (1, None, 2))
    assert game.each("dealer") == [1, 3, 1, 3]
    assert game.tell(Hand, BOB, total=0) is Refusal.NOT_IN
    game.play((25, None, 22))
    assert (game["totals"], game["winners"]) == ([29, 30, 30], [ANN])


def test_when_all_go_out_together_the_lowest_of_them_wins():
    game = Game(limit=30).play((30, 20, 20), (None, 15, 14))
    assert (game["totals"], game["winners"]) == ([30, 35, 34], [CY])


def test_rounds_and_a_limit_end_at_whichever_comes_first():
    assert Game(limit=99, rounds=1).play((3, 2, 4))["winners"] == [BOB]


def test_minutes_run_from_the_first_event_and_the_round_in_play_counts():
    game = Game(2, minutes=1)
    game.tell(Tick)
    game.us += 59_999_999
    game.play((1, 2), (1, 2), (1, 2), (9,))
    game.us += 1
    game.correct(1, ANN, 0)
    assert game["winners"] == []
    assert game.play((None, 2))["winners"] == [BOB]


def test_a_player_brought_back_takes_the_highest_hand_without_the_penalty():
    game = Game(limit=30, caller_penalty=5).play((1, 31, 2))
    game.tell(Call, CY)
    game.play((3, None, 8), (4,)).correct(1, BOB, 13)
    assert game.each("scores") == [[1, 13, 2], [3, 8, 13]]
    assert game["missed"] == [{"round": 2, "seat": BOB}]
    assert game.waiting == (BOB, CY)
    game.correct(2, BOB, 0)
    assert "missed" not in ratatat_results(game)


def test_a_correction_ends_the_game_early_and_another_gives_the_later_rounds_back():
    game = Game(2, limit=30).play((1, 2), (3, 4), (5,))
    game.correct(1, ANN, 30)
    assert (game.each("scores"), game["winners"]) == ([[30, 2]], [BOB])
    game.correct(1, ANN, 0)
    assert (game["totals"], game["winners"], game.waiting) == ([3, 6], [], (BOB,))


def test_on_an_old_tape_putting_out_the_last_player_who_owes_a_hand_closes_the_round():
    game = Game(stays_open=False, limit=30).play((1, 2, 3), (4, 5))
    game.correct(1, CY, 30)
    assert game.each("scores")[1] == [4, 5, None]
    game.tell(Undo)
    assert (len(game["rounds"]), game.waiting) == (1, (CY,))


def test_a_void_round_is_played_again():
    game = Game(2).play((1, 2), (30, 4))
    game.tell(Void, 2)
    assert (game["totals"], game["winners"], game["voided"]) == ([1, 2], [], [2])
    assert game.play((0, 0))["winners"] == [ANN]


def test_a_latecomer_starts_on_the_highest_total_still_in_and_a_leaver_cannot_win():
    game = Game(limit=30).play((0, 12, 33))
    game.tell(JoinSheet, "Di", ANN)
    game.play((0, 5, None, 1))
    assert (game.each("dealer"), game["totals"]) == ([ANN, DI], [0, 17, 33, 13])
    game.correct(1, BOB, 10)
    game.tell(LeaveSheet, ANN)
    game.tell(CloseSheet)
    assert (game["totals"], game["winners"]) == ([0, 15, 33, 11], [DI])


def test_one_who_comes_back_takes_the_highest_hands_and_changes_nothing_else():
    game = Game(rounds=9).play((1, 2, 3))
    assert game.tell(ComeBack, BOB) is Refusal.NOT_LEFT
    game.tell(LeaveSheet, BOB)
    game.play((5, None, 5), (4, None, 9))
    before = ratatat_results(game)
    game.tell(ComeBack, BOB)
    assert game.each("scores") == [[1, 2, 3], [5, 5, 5], [4, 9, 9]]
    assert (game.each("winners"), game.each("dealer")) == ([[1], [1, 3], [1]], [1, 3, 1])
    assert (game["totals"], game.waiting) == ([10, 16, 17], (ANN, BOB, CY))
    game.tell(Undo)
    assert ratatat_results(game) == before


def test_those_who_went_out_together_are_placed_by_total_and_leavers_come_last():
    game = Game(6, limit=30)
    game.tell(LeaveSheet, 6)
    game.play((30, 20, 20, 20, 0), (None, 30, 20, 20, 0))
    assert game.sheet.places == {5: 1, 3: 2, 4: 2, 2: 4, 1: 5, 6: 6}


def test_the_deck_holds_four_of_each_number_but_nine_nines():
    assert too_many([3] * 4 + [9] * 9) == {}
    assert too_many([0] * 5 + [9] * 10) == {0: 5, 9: 10}


@pytest.mark.parametrize("rules", [{"rounds": 1}, {"minutes": 1}], ids=str)
def test_one_more_round_is_one_more(rules):
    game = Game(2, **rules)
    assert game.tell(OneMoreRound) is Refusal.NO_MORE_ROUNDS
    game.us += 60_000_000
    assert game.play((1, 2))["winners"] == [ANN]
    game.tell(OneMoreRound)
    assert game["winners"] == []
    assert game.play((9, 0))["winners"] == [BOB]


def test_an_added_round_is_still_owed_when_an_earlier_one_is_voided():
    game = Game(2, rounds=1).play((1, 2))
    game.tell(OneMoreRound)
    game.tell(Void, 1)
    assert game.play((1, 2))["winners"] == []
    assert game.play((1, 2))["winners"] == [ANN]


def test_the_last_one_in_has_nobody_to_play_one_more_round_with():
    assert Game(2, limit=9).play((9, 0)).tell(OneMoreRound) is Refusal.NO_MORE_ROUNDS


def test_changed_rules_count_from_the_open_round():
    game = Game(limit=30)
    game.tell(Call, BOB)
    game.play((1, 2, 30))
    game.tell(RulesOnSheet, limit=100, caller_penalty=10)
    game.tell(Call, BOB)
    game.play((30, 31, None)).correct(1, ANN, 0)
    assert (game.each("scores"), game["winners"]) == ([[0, 2, 30], [30, 41, None]], [])
    game.tell(RulesOnSheet, rounds=1)
    assert game.play((0, 0, None))["winners"] == [ANN]


def test_the_deal_follows_a_change_of_seats_and_scores_stay_with_their_players():
    game = Game().play((1, 2, 3))
    game.tell(ButtonsOnSheet, (1, 3, 2))
    game.tell(NameOnSheet, CY, "Cyril")
    assert (game.waiting, game.players[2]) == ((ANN, CY, BOB), ("Cyril", 2))
    assert game.play((1, 2, 3)).each("dealer") == [ANN, CY]
    assert game["totals"] == [2, 4, 6]


def test_a_new_score_ends_the_chance_to_redo_but_a_call_does_not():
    game = Game().play((1,))
    for kind, *fields in (Undo,), (Call, ANN), (Redo,):
        game.tell(kind, *fields)
    assert game.waiting == (BOB, CY)
    game.tell(Undo)
    game.play((None, 5)).tell(Redo)
    assert game.waiting == (ANN, CY)


def any_entry(game, chance):
    seats = len(game.players)
    seat, number = chance.randint(1, seats), chance.randint(1, len(game.rounds))
    us, total = game.us, chance.choice((0, 3, 3, 12, 36))
    entries = [
        *[Hand(us, (*game.waiting, seat)[0], total=total)] * 16,
        *[Hand(us, seat, total=total, round=number)] * 5,
        Hands(us, number, (seat, 1), (total % 10,) * 8),
        Call(us, seat),
        Caller(us, seat, number),
        Void(us, number, total > 0),
        JoinSheet(us, "Late", seat),
        LeaveSheet(us, seat),
        *[ComeBack(us, (*game.sheet.lineup.left, seat)[0], seat)] * 2,
        *[CloseRound(us)] * 8,
        SwapHands(us, (seat, 1), number),
        *[OneMoreRound(us)] * 3,
        NameOnSheet(us, seat, str(total)),
        ButtonsOnSheet(us, tuple((seat - each) % 8 + 1 for each in range(seats))),
        RulesOnSheet(us, limit=total * 3 or None, caller_penalty=seat),
    ]
    return chance.choice(entries)


def state(game):
    return ratatat_results(game), game.waiting, game.players, game.rules


@pytest.mark.parametrize("rules", [{}, {"limit": 50}, {"limit": 100, "caller_penalty": 7}], ids=str)
@settings(max_examples=30, derandomize=True, database=None, deadline=None)
@given(seats=st.integers(2, 6), chance=st.randoms(use_true_random=True))
def test_any_game_is_as_if_worked_from_scratch_and_undo_and_redo_retrace_it(rules, seats, chance):
    game = Game(seats, stays_open=chance.random() < 0.7, **rules)
    trail = [state(game)]
    for _ in range(80):
        if len(trail) > 1 and chance.random() < 0.2:
            back = chance.randint(1, min(3, len(trail) - 1))
            for kind in [Undo] * back + [Redo] * back:
                game.tell(kind)
            assert state(game) == trail.pop()
            game.tell(Undo)
        elif game.feed(any_entry(game, chance)) is None:
            trail.append(state(game))
        assert state(game) == trail[-1]
        fresh = sheet.Sheet(game.setup)
        fresh.follow(game.rounds, 0)
        assert (fresh.rows, fresh.lineup) == (game.sheet.rows, game.sheet.lineup)
        assert fresh.winners == game.sheet.winners


@pytest.mark.parametrize("rules", [{"rounds": 9999}, {"limit": 9999}], ids=str)
def test_correcting_round_one_does_not_work_a_long_game_again(rules, monkeypatch):
    worked, scored = [], sheet.scored
    monkeypatch.setattr(sheet, "scored", lambda *args: (worked.append(1), scored(*args))[1])
    game = Game(**rules)
    for number in range(300):
        game.play((1, 2, 3)).correct(1, ANN, number % 36)
    assert len(worked) == 600
