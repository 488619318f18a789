"""A finished game's awards. Each goes to a player who alone was best at something good."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from statistics import pstdev
from typing import Final, NamedTuple

from referee.messages.story import Feat
from referee.messages.summary import LEFT, Summary
from referee.table.shared.story.course import Course
from referee.table.shared.times import margin
from referee.text.wording import Plural, Text, Wording

_ENOUGH_TO_BE_STEADY: Final = 3  # reactions, or hands
_FINEST_SHOWN_US: Final = 10
_CLOSE_US: Final = 100_000
_CLOSE_POINTS: Final = 2
_FAR_BEHIND_POINTS: Final = 10
_GOOD_HAND: Final = 18  # under the 20 that four cards straight from the deck average


class Award(NamedTuple):
    """One feat, who it belongs to, and the figure that earned it."""

    feat: Feat
    seat: int
    figure: Wording


class _Claim(NamedTuple):
    """A seat's claim to a feat. The least `cost` is the best."""

    cost: int
    seat: int
    figure: Wording
    worthy: bool = True  # a claim that is not worth an award still keeps it from worse ones
    resolution: int = 1  # costs that differ by less cannot be told apart


_Contest = Callable[[Summary, Course], Iterable[_Claim]]


def awards(summary: Summary, course: Course) -> tuple[Award, ...]:
    """The awards, the greatest first."""
    if not summary.finished:
        return ()
    return tuple(
        Award(feat, best.seat, best.figure)
        for feat, contest in (_RATATAT if summary.rounds else _RATSCREW).items()
        if (best := _alone_best(list(contest(summary, course)))) and best.worthy
    )


def _alone_best(claims: Sequence[_Claim]) -> _Claim | None:
    """The best claim, if it is measurably better than every other seat's."""
    if not claims:
        return None
    best = min(claims, key=lambda claim: claim.cost)
    rivals = (claim for claim in claims if claim.seat != best.seat)
    alone = all(r.cost - best.cost >= max(r.resolution, best.resolution) for r in rivals)
    return best if alone else None


def _most(counts: Iterable[tuple[int, int | None]], figure: Text) -> Iterator[_Claim]:
    """Claims to the most of something, from each seat's count. One of it is not worth an award."""
    return (_Claim(-n, seat, figure.given(count=n), n > 1) for seat, n in counts if n)


def _longest_lead(
    steps: Iterable[Mapping[int, int]], best: Callable[[Iterable[int]], int], figure: Text
) -> Iterator[_Claim]:
    """How many steps each seat ended alone in front."""
    led: Counter[int] = Counter()
    for counts in steps:
        leaders = [seat for seat, count in counts.items() if count == best(counts.values())]
        led.update(leaders if len(leaders) == 1 else ())
    return _most(led.items(), figure)


# Rat Screw


def _timed(us: int, resolution_us: int | None, seat: int, figure: Text | None = None) -> _Claim:
    """A claim whose cost is a measured time. The time is its figure, or that figure's `{time}`."""
    resolution_us = max(resolution_us or 1, _FINEST_SHOWN_US)
    time = margin(us, resolution_us)
    return _Claim(us, seat, figure.given(time=time) if figure else time, resolution=resolution_us)


def _fastest_hand(summary: Summary, _: Course) -> Iterator[_Claim]:
    timed = (tally for tally in summary.tallies if tally.reactions_us)
    return (_timed(min(t.reactions_us), t.reaction_resolution_us, t.seat) for t in timed)


def _closest_race(summary: Summary, _: Course) -> Iterator[_Claim]:
    names = {tally.seat: tally.name for tally in summary.tallies}
    for tally in summary.tallies:
        if tally.closest and tally.closest_to:
            figure = Text("{time} before {name}", name=names[tally.closest_to])
            claim = _timed(*tally.closest, tally.seat, figure)
            yield claim._replace(worthy=claim.cost <= _CLOSE_US)


def _comeback_in_cards(summary: Summary, course: Course) -> Iterator[_Claim]:
    """The most cards won back, by a player who lost half their deal and ended with all of it."""
    for tally in summary.tallies:
        held = [count for count in course.of(tally.seat) if count is not None]
        if held and tally.score:
            dealt, low = held[0], min(held)
            figure = Plural(
                "from {count} card to {end}", "from {count} cards to {end}", low, end=tally.score
            )
            if dealt and 2 * low <= dealt <= tally.score:
                yield _Claim(low - tally.score, tally.seat, figure)


def _most_races(summary: Summary, _: Course) -> Iterator[_Claim]:
    won = ((tally.seat, tally.races_won) for tally in summary.tallies)
    return _most(won, Plural("{count} race", "{count} races"))


def _steadiest_slaps(summary: Summary, _: Course) -> Iterator[_Claim]:
    timed = [t for t in summary.tallies if len(t.reactions_us) >= _ENOUGH_TO_BE_STEADY]
    for tally in timed if len(timed) > 1 else ():
        us = round(pstdev(tally.reactions_us))
        yield _timed(us, tally.reaction_resolution_us, tally.seat, Text("varied by {time}"))


def _biggest_pile(_: Summary, course: Course) -> Iterator[_Claim]:
    return _most(course.piles, Plural("{count} card", "{count} cards"))


def _most_piles(summary: Summary, course: Course) -> Iterator[_Claim]:
    # An older game may have counted every first press as a pile, though the box saw none.
    won = ((tally.seat, tally.piles) for tally in summary.tallies if course.piles)
    return _most(won, Plural("{count} pile", "{count} piles"))


def _most_cards_longest(_: Summary, course: Course) -> Iterator[_Claim]:
    figure = Plural("ahead for {count} pile", "ahead for {count} piles")
    return _longest_lead(course.counts[1:], max, figure)


def _coolest_head(summary: Summary, _: Course) -> Iterator[_Claim]:
    """No wrong slap, from a player who did not just keep their hands still."""
    for tally in (tally for tally in summary.tallies if tally.status != LEFT):
        wrong, slapped = tally.wrong_slaps or 0, bool(tally.races_won or tally.reactions_us)
        yield _Claim(wrong, tally.seat, Text("no wrong slap"), slapped and not wrong)


# Rat-a-Tat Cat


def _best_hand(summary: Summary, _: Course) -> Iterator[_Claim]:
    for tally in summary.tallies:
        if (points := tally.best_hand) is not None:
            figure = Plural("{count} point", "{count} points", points)
            yield _Claim(points, tally.seat, figure, points <= _GOOD_HAND)


def _comeback_in_points(summary: Summary, course: Course) -> Iterator[_Claim]:
    """The most points made up on the leader, by a player who went on to win."""
    for seat in (tally.seat for tally in summary.tallies if tally.won):
        gaps = [totals[seat] - min(totals.values()) for totals in course.counts if seat in totals]
        if gaps and not gaps[-1]:
            figure = Text("from {most} behind to the lead", most=max(gaps))
            yield _Claim(-max(gaps), seat, figure, max(gaps) >= _FAR_BEHIND_POINTS)


def _most_rounds(summary: Summary, _: Course) -> Iterator[_Claim]:
    won = ((tally.seat, tally.rounds_won) for tally in summary.tallies)
    return _most(won, Plural("{count} round", "{count} rounds"))


def _steadiest_hands(summary: Summary, _: Course) -> Iterator[_Claim]:
    """The lowest worst hand."""
    for seat in (tally.seat for tally in summary.tallies):
        hands = [hand for row in summary.rounds if (hand := row.hand(seat)) is not None]
        if len(hands) >= _ENOUGH_TO_BE_STEADY:
            figure = Text("no hand over {points}", points=max(hands))
            yield _Claim(max(hands), seat, figure, max(hands) <= _GOOD_HAND)


def _sharpest_caller(summary: Summary, _: Course) -> Iterator[_Claim]:
    """The most winning calls, if they outnumber that player's losing ones."""
    calls = [(r.caller, r.caller in r.winners) for r in summary.rounds if r.caller and not r.void]
    for seat, won in Counter(seat for seat, right in calls if right).items():
        figure = Plural("{count} winning call", "{count} winning calls", won)
        yield _Claim(-won, seat, figure, won > calls.count((seat, False)))


def _closest_round(summary: Summary, _: Course) -> Iterator[_Claim]:
    figure = Plural("round {number}, by {count} point", "round {number}, by {count} points")
    for number, row in enumerate(summary.rounds, 1):
        hands = sorted((hand, seat) for seat in row.scores if (hand := row.hand(seat)) is not None)
        if len(hands) > 1 and (by := hands[1][0] - hands[0][0]):
            yield _Claim(
                by, hands[0][1], figure.given(count=by, number=number), by <= _CLOSE_POINTS
            )


def _fewest_points_longest(summary: Summary, course: Course) -> Iterator[_Claim]:
    after = zip(course.counts[1:], summary.rounds, strict=True)
    figure = Plural("ahead for {count} round", "ahead for {count} rounds")
    return _longest_lead((totals for totals, row in after if not row.void), min, figure)


_RATSCREW: Final[dict[Feat, _Contest]] = {
    Feat.FASTEST_HAND: _fastest_hand,
    Feat.MOST_RACES: _most_races,
    Feat.CLOSEST_WIN: _closest_race,
    Feat.BEST_COMEBACK: _comeback_in_cards,
    Feat.STEADIEST: _steadiest_slaps,
    Feat.BIGGEST_PILE: _biggest_pile,
    Feat.MOST_PILES: _most_piles,
    Feat.LONGEST_LEAD: _most_cards_longest,
    Feat.COOLEST_HEAD: _coolest_head,
}
_RATATAT: Final[dict[Feat, _Contest]] = {
    Feat.BEST_HAND: _best_hand,
    Feat.BEST_COMEBACK: _comeback_in_points,
    Feat.MOST_ROUNDS: _most_rounds,
    Feat.STEADIEST: _steadiest_hands,
    Feat.SHARPEST_CALLER: _sharpest_caller,
    Feat.CLOSEST_WIN: _closest_round,
    Feat.LONGEST_LEAD: _fewest_points_longest,
}
