"""How the camera's account of a film compares with what happened in it."""

import bisect
import math
from collections import Counter, deque
from itertools import pairwise
from typing import NamedTuple

from referee.messages.inputs import (
    CardMaybeMissed,
    CardNamed,
    CardSeen,
    CardTucked,
    PenaltyLaid,
    PileGone,
)
from referee.rules.ratscrew.events import Landed


class Match(NamedTuple):
    true: Landed | None
    seen: CardSeen | None


def _holds(seen, true):
    return seen.us <= true.us <= seen.us + seen.within_us


def _together(true, seen):
    return -150_000 < seen.likeliest_us - true.us < 300_000 or _holds(seen, true)


def _same_card(true, seen):
    return seen.card == true.card and abs(seen.us - true.us) < 1_500_000


def matched(cards, told):
    """True and reported cards side by side, in order. A pair is near in time, or the same card."""
    cards, seen, pairs = deque(cards), deque(one for one in told if isinstance(one, CardSeen)), []
    while cards or seen:
        if cards and seen and (_together(cards[0], seen[0]) or _same_card(cards[0], seen[0])):
            pairs.append(Match(cards.popleft(), seen.popleft()))
        elif cards and (not seen or cards[0].us < seen[0].us):
            pairs.append(Match(cards.popleft(), None))
        else:
            pairs.append(Match(None, seen.popleft()))
    return pairs


def _doubted(true, game, told):
    """Whether a doubt was reported between the cards before and after it."""
    at = game.cards.index(true)
    after_us = game.cards[at - 1].us if at else 0
    until_us = game.cards[at + 1].us if game.cards[at + 1 :] else math.inf
    doubts = (one for one in told if isinstance(one, CardMaybeMissed))
    return any(after_us < one.us <= until_us for one in doubts)


def card_score(game, told):
    score = Counter({"cards": len(game.cards), "square": len(game.square)})
    cards = [one for one in told if isinstance(one, CardSeen | CardNamed)]
    names = {one: name.card for one, name in pairwise(cards) if isinstance(name, CardNamed)}
    for true, one in matched(game.cards, told):
        if true is None:
            score["phantom"] += 1
            score["sure phantom"] += one.sure
        elif one is None:
            score["missed"] += 1
            score["square missed"] += true in game.square
            score["missed without doubt"] += not _doubted(true, game, told)
        else:
            right = one.card and one.card.rank is true.card.rank
            score["unsure" if not one.sure else "right" if right else "wrong"] += 1
            if one in names:
                score["named right later" if names[one].rank is true.card.rank else "wrong"] += 1
            score["dated"] += 1
            score["in its window"] += _holds(one, true)
            score["badly dated"] += not _together(true, one)
    score["doubts"] = sum(isinstance(one, CardMaybeMissed) for one in told)
    score["piles"] = len(game.cleared_us)
    for one in told:
        if isinstance(one, PileGone):
            cleared_us = max((us for us in game.cleared_us if us <= one.us), default=None)
            bare = cleared_us and not any(
                cleared_us < card.us < one.us - 1e5 for card in game.cards
            )
            score["bare" if bare else "falsely bare"] += 1
    return score


def penalty_score(game, told):
    score, paid_us = Counter(penalties=len(game.penalties)), [one.us for one in game.penalties]
    for one in told:
        if isinstance(one, CardTucked | PenaltyLaid):
            paid = game.penalties[: bisect.bisect(paid_us, one.us)]
            score["penalty read" if paid and paid[-1].card == one.card else "penalty misread"] += 1
    return score
