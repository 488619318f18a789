"""Rulings in words: the same on the screen, in the log and in a replay."""

from collections import Counter
from collections.abc import Iterable, Reversible
from dataclasses import replace
from typing import Final

from referee.messages.views import Badge, Banner, Tone
from referee.rules.cards import Card
from referee.rules.ratscrew.patterns import TOP_BOTTOM
from referee.rules.ratscrew.position import Ending, Position
from referee.rules.ratscrew.question import ONE_QUESTION_US, ORDER_US
from referee.rules.ratscrew.rulings import Behind, Ruling, RulingKind
from referee.table.shared.times import margin
from referee.text.plain_english import counted, listed

_OF_SLAPS: Final = (
    RulingKind.SLAP_WON,
    RulingKind.SLAP_WRONG,
    RulingKind.SLAP_FORGIVEN,
    RulingKind.ELIMINATED,
)
_CORRECTIONS: Final = {
    RulingKind.PILE_GIVEN: "The table gives {name} the pile",
    RulingKind.CARDS_CORRECTED: "The table corrects the cards",
    RulingKind.TURN_CORRECTED: "The table says it is {name}'s turn",
    RulingKind.JOINED: "{name} joins, and may slap in",
    RulingKind.LEFT: "{name} leaves",
    RulingKind.RENAMED: "The table changes a name to {name}",
    RulingKind.RESEATED: "{name} changes seats",
    RulingKind.RULES_CHANGED: "The table changes the house rules",
    RulingKind.SOURCE_CHOSEN: "The table changes where the cards come from",
    RulingKind.CLOCK_STARTED: "The clock starts",
}
_ENDINGS: Final = {
    Ending.EVERY_CARD: "with every card",
    Ending.LAST_ONE_IN: "as the last one in",
    Ending.MOST_CARDS: "with the most cards",
    Ending.DECLARED: "by the table's word",
}


def badge(position: Position, seat: int | None) -> Badge | None:
    if not (seat and position.has_seat(seat)):
        return None
    return Badge(position[seat].button, position[seat].name)


def outcome(position: Position) -> tuple[str, str]:
    """Who won, or will have once the table agrees, and how."""
    names = listed(position[seat].name for seat in position.leaders)
    verb = "wins" if len(position.leaders) == 1 else "share the win"
    return f"{names} {verb}", _ENDINGS[position.ending or Ending.DECLARED]


def line(ruling: Ruling, position: Position) -> str:
    said = banner(ruling, position)
    return f"{said.headline}, {said.detail}" if said.detail else said.headline


def latest_banner(log: Reversible[Ruling], position: Position) -> Banner:
    """The last ruling, with the penalties that came just before it and might go unnoticed."""
    last = next(reversed(log))
    nearest = last.behind[: max(2, last.tied)]  # more could not be read from across a room
    said = banner(replace(last, behind=nearest), position)
    paid: Counter[str] = Counter()
    together_us = ONE_QUESTION_US if position.source.timed else ORDER_US
    for ruling in reversed(log):
        together = ruling.kind in _OF_SLAPS and last.us - ruling.us <= together_us
        if not together or (ruling.kind is RulingKind.SLAP_WON and ruling is not last):
            break
        if ruling.kind is RulingKind.SLAP_WRONG and ruling.seat and ruling.cards:
            paid[position[ruling.seat].name] += ruling.cards
    names = list(reversed(paid))
    if last.kind is RulingKind.SLAP_WRONG and said.badge:
        if len(names) > 1 and said.badge.name in paid and len(set(paid.values())) == 1:
            each = f"each pays {counted(paid[names[0]], 'card')}"
            return Banner(f"{listed(names)}: wrong slaps", each, Tone.BAD)
        names = [name for name in names if name != said.badge.name]
    others = (f"{name} pays {counted(paid[name], 'card')}" for name in names)
    return replace(said, detail="; ".join(filter(None, (said.detail, *others))))


def banner(ruling: Ruling, position: Position) -> Banner:
    who = badge(position, ruling.seat)
    name = who.name if who else "A player"
    match ruling.kind:
        case RulingKind.SLAP_WON:
            cards = max((_cards(ruling, p) for p in ruling.patterns), key=len, default=())
            shown = tuple(card for card in cards if card)
            return Banner(
                f"{name}: {_reason(ruling)}", _race(ruling, position), Tone.GOOD, who, shown
            )
        case RulingKind.SLAP_WRONG:
            on = f" on {_ranks(ruling.sight.top[-3:])}" if any(ruling.sight.top) else ""
            paid = f"pays {counted(ruling.cards, 'card')}" if ruling.cards else "pays no card"
            return Banner(f"{name}: wrong slap{on}", paid, Tone.BAD, who)
        case RulingKind.SLAP_FORGIVEN:
            return Banner(f"{name}: just too late", "no penalty", badge=who)
        case RulingKind.SLAP_LAPSED:
            return Banner(f"{name}'s slap was not ruled on", "no penalty", badge=who)
        case RulingKind.ELIMINATED:
            return Banner(f"{name} is out", "for a wrong slap with no cards", Tone.BAD, who)
        case RulingKind.PILE_CLAIMED:
            size = counted(ruling.cards, "card") if ruling.cards else ""
            return Banner(f"{name} takes the pile", size, Tone.GOOD, who)
        case RulingKind.UNDONE | RulingKind.REDONE:
            since = ruling.undid and ruling.cards  # real cards, which only the players can move
            back = f"; take back the last {counted(ruling.cards or 0, 'card')}" if since else ""
            return Banner(f"{ruling.kind.title()}{back}", subject(ruling.undid, position))
    return Banner(_correction(ruling, name), badge=who)


def subject(ruling: Ruling | None, position: Position) -> str:
    """What an undo or a redo is about: a ruling, or with none a keyed card."""
    return banner(ruling, position).headline if ruling else "the last card"


def _correction(ruling: Ruling, name: str) -> str:
    if ruling.kind is RulingKind.HANDICAP_CHANGED:
        return f"{name}'s handicap is now {ruling.handicap_us // 1000} ms"
    if ruling.kind is RulingKind.COUNT_CORRECTED:
        cards = "cards" if ruling.cards is None else counted(ruling.cards, "card")
        return f"The table says {name} has {cards}"
    if ruling.kind is RulingKind.ENDED:
        return f"The table says {name} has won" if ruling.seat else "The table ends the game"
    if ruling.kind is RulingKind.REPRIEVED:
        return f"The table keeps {name} in" if ruling.seat else "The table says the counts are off"
    return _CORRECTIONS[ruling.kind].format(name=name)


def _cards(ruling: Ruling, pattern: str) -> tuple[Card | None, ...]:
    return ruling.sight.cards_for(pattern) or ()


def _ranks(cards: Iterable[Card | None]) -> str:
    return " ".join(str(card.rank) if card else "?" for card in cards)


def _reason(ruling: Ruling) -> str:
    def named(pattern: str) -> str:
        if pattern == "joker":
            return pattern
        if pattern == TOP_BOTTOM:
            return f"{pattern} {_ranks(_cards(ruling, pattern)).replace(' ', '…')}"
        return f"{pattern} {_ranks(_cards(ruling, pattern))}"

    return listed(map(named, ruling.patterns)) if ruling.patterns else "good slap"


def _race(ruling: Ruling, position: Position) -> str:
    def name(loser: Behind) -> str:
        who = badge(position, loser.seat)
        return who.name if who else "a player"

    tied = [name(loser) for loser in ruling.behind[: ruling.tied]]
    parts = [f"dead heat with {listed(tied)}"] if tied else []
    parts += [
        f"{margin(loser.by_us, ruling.resolution_us)} before {name(loser)}"
        if loser.by_us > 0
        else f"level with {name(loser)}"
        for loser in ruling.behind[ruling.tied :]
    ]
    if ruling.doubtful:
        parts.append("doubtful: a button's timing was disturbed")
    if not parts and ruling.cards:
        parts.append(f"takes {counted(ruling.cards, 'card')}")
    return ", ".join(parts)
