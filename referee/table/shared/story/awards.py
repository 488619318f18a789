"""A finished game's awards. Each goes to whoever really did best at it, and is never made up."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from statistics import pstdev
from typing import Final, NamedTuple

from referee.messages.story import Feat
from referee.messages.summary import LEFT, Summary, Tally
from referee.table.shared.story.course import Course
from referee.table.shared.times import margin, rounded_us
from referee.text.wording import Plural, Text, Wording

_ENOUGH_TO_BE_STEADY: Final = 3  # reactions, or hands
_FINEST_SHOWN_US: Final = 10


class Award(NamedTuple):
    """One feat, who it belongs to, and the figure that earned it."""

    feat: Feat
    seat: int
    figure: Wording


class _Claim(NamedTuple):
    """A seat's claim to a feat. The least `cost` has it."""

    cost: float
    seat: int
    figure: Wording
    resolution: int = 1  # how finely the cost was measured

    @property
    def measured(self) -> float:
        """The cost, no finer than it was measured. Claims with the same one are level."""
        return self.cost if self.resolution == 1 else rounded_us(round(self.cost), self.resolution)


_Contest = Callable[[Summary, Course], Iterable[_Claim]]


def awards(summary: Summary, course: Course) -> tuple[Award, ...]:
    """The awards, the greatest first. Whoever came top at nothing gets their own best figure."""
    if not summary.finished:
        return ()
    given = [
        Award(feat, claim.seat, claim.figure)
        for feat, contest in (_RATATAT if summary.rounds else _RATSCREW).items()
        for claim in _best(contest(summary, course))
    ]
    for tally in summary.tallies:
        if not any(award.seat == tally.seat for award in given):
            given += _own_best(tally, summary, course)
    return tuple(given)


def _best(claims: Iterable[_Claim]) -> list[_Claim]:
    """The best claim of each seat that has the best of all, or one too near to tell apart."""
    ranked = sorted(claims, key=lambda claim: (claim.cost, claim.seat))
    best: dict[int, _Claim] = {}
    for claim in ranked:
        if claim.cost == ranked[0].cost or claim.measured == ranked[0].measured:
            best.setdefault(claim.seat, claim)
    return list(best.values())


def _own_best(tally: Tally, summary: Summary, course: Course) -> list[Award]:
    contests: dict[Text, _Contest] = {
        Text("a hand of {figure}"): _best_hand,
        Text("a slap in {figure}"): _fastest_hand,
        Text("a win, {figure}"): _closest_win,
        Text("taking {figure}"): _biggest_pile,
        Text("winning {figure}"): _piles,
    }
    for words, contest in contests.items():
        if own := [claim for claim in contest(summary, course) if claim.seat == tally.seat]:
            return [Award(Feat.FINEST_MOMENT, tally.seat, words.given(figure=_best(own)[0].figure))]
    return []


def _among_several(claims: Iterable[_Claim]) -> list[_Claim]:
    """The claims, unless they are all level: nobody is the steadiest of one."""
    claims = list(claims)
    return claims if len({claim.measured for claim in claims}) > 1 else []


def _name(summary: Summary, seat: int) -> str:
    return next(tally.name for tally in summary.tallies if tally.seat == seat)


# Rat Screw


def _timed(us: int, resolution_us: int, seat: int, figure: Text) -> _Claim:
    """A claim whose cost is a measured time, which is the `{time}` of its figure."""
    shown = figure.given(time=margin(us, resolution_us))
    return _Claim(us, seat, shown, max(resolution_us, _FINEST_SHOWN_US))


def _fastest_hand(summary: Summary, _: Course) -> Iterator[_Claim]:
    for tally in summary.tallies:
        if us := min(tally.reactions_us, default=None):
            resolution_us = max(tally.reaction_resolution_us or 1, _FINEST_SHOWN_US)
            yield _Claim(us, tally.seat, margin(us, resolution_us), resolution_us)


def _closest_win(summary: Summary, _: Course) -> Iterator[_Claim]:
    for tally in summary.tallies:
        if tally.closest and tally.closest_to:
            figure = Text("{time} before {name}", name=_name(summary, tally.closest_to))
            yield _timed(*tally.closest, tally.seat, figure)


def _nearest_miss(summary: Summary, _: Course) -> Iterator[_Claim]:
    for tally in summary.tallies:
        if tally.closest and tally.closest_to:
            figure = Text("{time} behind {name}", name=tally.name)
            yield _timed(*tally.closest, tally.closest_to, figure)


def _steadiest_slaps(summary: Summary, _: Course) -> list[_Claim]:
    def claim(tally: Tally) -> _Claim:
        us = round(pstdev(tally.reactions_us))
        return _timed(us, tally.reaction_resolution_us or 1, tally.seat, Text("varied by {time}"))

    timed = (t for t in summary.tallies if len(t.reactions_us) >= _ENOUGH_TO_BE_STEADY)
    return _among_several(map(claim, timed))


def _comeback_in_cards(summary: Summary, course: Course) -> Iterator[_Claim]:
    """The most cards won back and kept, by a player who had fallen below what they were dealt."""
    for tally in summary.tallies:
        held = [count for count in course.of(tally.seat) if count is not None]
        if held and tally.score and (low := min(held)) < min(held[0], tally.score):
            figure = Plural(
                "from {count} card to {end}", "from {count} cards to {end}", low, end=tally.score
            )
            yield _Claim(low - tally.score, tally.seat, figure)


def _biggest_pile(_: Summary, course: Course) -> Iterator[_Claim]:
    return (
        _Claim(-size, seat, Plural("{count} card", "{count} cards", size))
        for seat, size in course.piles
    )


def _piles(summary: Summary, _: Course) -> Iterator[_Claim]:
    return (
        _Claim(-t.piles, t.seat, Plural("{count} pile", "{count} piles", t.piles))
        for t in summary.tallies
        if t.piles
    )


def _most_piles(summary: Summary, course: Course) -> Iterable[_Claim]:
    return _piles(summary, course) if len({tally.piles for tally in summary.tallies}) > 1 else ()


def _coolest_head(summary: Summary, _: Course) -> list[_Claim]:
    def claim(tally: Tally) -> _Claim:
        wrong = tally.wrong_slaps or 0
        figure = Plural("{count} wrong slap", "{count} wrong slaps", wrong)
        return _Claim(wrong, tally.seat, figure if wrong else Text("no wrong slap"))

    return _among_several(claim(tally) for tally in summary.tallies if tally.status != LEFT)


def _boldest(summary: Summary, course: Course) -> Iterator[_Claim]:
    return (claim._replace(cost=-claim.cost) for claim in _coolest_head(summary, course))


def _most_cards_longest(_: Summary, course: Course) -> Iterator[_Claim]:
    return _longest_lead(course, max, Plural("ahead for {count} pile", "ahead for {count} piles"))


# Rat-a-Tat Cat


def _hands(summary: Summary, seat: int) -> list[int]:
    return [hand for row in summary.rounds if (hand := row.hand(seat)) is not None]


def _best_hand(summary: Summary, _: Course) -> Iterator[_Claim]:
    for tally in summary.tallies:
        if tally.best_hand is not None:
            yield _Claim(
                tally.best_hand,
                tally.seat,
                Plural("{count} point", "{count} points", tally.best_hand),
            )


def _closest_round(summary: Summary, _: Course) -> Iterator[_Claim]:
    for number, row in enumerate(summary.rounds, 1):
        hands = sorted((hand, seat) for seat in row.scores if (hand := row.hand(seat)) is not None)
        if len(hands) > 1 and (by := hands[1][0] - hands[0][0]):
            figure = Plural(
                "round {number}, by {count} point", "round {number}, by {count} points", by
            )
            yield _Claim(by, hands[0][1], figure.given(number=number))


def _steadiest_hands(summary: Summary, _: Course) -> list[_Claim]:
    def claim(seat: int, low: int, high: int) -> _Claim:
        figure = Text("every hand {low} to {high}") if high > low else Text("every hand {low}")
        return _Claim(high - low, seat, figure.given(low=low, high=high))

    return _among_several(
        claim(tally.seat, min(hands), max(hands))
        for tally in summary.tallies
        if len(hands := _hands(summary, tally.seat)) >= _ENOUGH_TO_BE_STEADY
    )


def _comeback_in_points(summary: Summary, course: Course) -> Iterator[_Claim]:
    """The most points made up on the leader, by a player who lasted and halved the gap."""
    for seat in (tally.seat for tally in summary.tallies if not tally.status):
        gaps = [totals[seat] - min(totals.values()) for totals in course.counts if seat in totals]
        if gaps and (made_up := max(gaps) - gaps[-1]) and made_up >= gaps[-1]:
            if gaps[-1]:
                figure = Text("from {most} behind to {end} behind", most=max(gaps), end=gaps[-1])
            else:
                figure = Text("from {most} behind to the lead", most=max(gaps))
            yield _Claim(-made_up, seat, figure)


def _most_rounds(summary: Summary, _: Course) -> list[_Claim]:
    won = ((tally.seat, tally.rounds_won or 0) for tally in summary.tallies)
    figure = Plural("{count} round", "{count} rounds")
    return _among_several(_Claim(-rounds, seat, figure.given(count=rounds)) for seat, rounds in won)


def _sharpest_caller(summary: Summary, _: Course) -> Iterator[_Claim]:
    rows = (row for row in summary.rounds if not row.void)
    right = Counter(row.caller for row in rows if row.caller and row.caller in row.winners)
    figure = Plural("{count} winning call", "{count} winning calls")
    return (_Claim(-n, seat, figure.given(count=n)) for seat, n in right.items())


def _best_turnaround(summary: Summary, _: Course) -> Iterator[_Claim]:
    for tally in summary.tallies:
        for one, following in pairwise(_hands(summary, tally.seat)):
            if following < one:
                figure = Text("a hand of {one}, then {following}", one=one, following=following)
                yield _Claim(following - one, tally.seat, figure)


def _fewest_points_longest(summary: Summary, course: Course) -> Iterator[_Claim]:
    after = zip(course.counts[1:], summary.rounds, strict=True)
    played = (course.counts[0], *(totals for totals, row in after if not row.void))
    return _longest_lead(
        Course(played), min, Plural("ahead for {count} round", "ahead for {count} rounds")
    )


def _longest_lead(
    course: Course, best: Callable[[Iterable[int]], int], figure: Text
) -> Iterator[_Claim]:
    """How many steps each seat ended alone in front, if that is more than one."""
    led: Counter[int] = Counter()
    for counts in course.counts[1:]:
        leaders = [seat for seat, count in counts.items() if count == best(counts.values())]
        led.update(leaders if len(leaders) == 1 else ())
    return (_Claim(-n, seat, figure.given(count=n)) for seat, n in led.items() if n > 1)


_RATSCREW: Final[dict[Feat, _Contest]] = {
    Feat.FASTEST_HAND: _fastest_hand,
    Feat.CLOSEST_WIN: _closest_win,
    Feat.BEST_COMEBACK: _comeback_in_cards,
    Feat.STEADIEST: _steadiest_slaps,
    Feat.BIGGEST_PILE: _biggest_pile,
    Feat.MOST_PILES: _most_piles,
    Feat.LONGEST_LEAD: _most_cards_longest,
    Feat.NEAREST_MISS: _nearest_miss,
    Feat.COOLEST_HEAD: _coolest_head,
    Feat.BOLDEST: _boldest,
}
_RATATAT: Final[dict[Feat, _Contest]] = {
    Feat.BEST_HAND: _best_hand,
    Feat.BEST_COMEBACK: _comeback_in_points,
    Feat.STEADIEST: _steadiest_hands,
    Feat.CLOSEST_WIN: _closest_round,
    Feat.MOST_ROUNDS: _most_rounds,
    Feat.SHARPEST_CALLER: _sharpest_caller,
    Feat.LONGEST_LEAD: _fewest_points_longest,
    Feat.BEST_TURNAROUND: _best_turnaround,
}
