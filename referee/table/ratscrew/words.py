"""Rulings in words: the same on the screen, in the log and in a replay."""

from collections import Counter
from collections.abc import Iterable, Reversible
from dataclasses import replace
from typing import Final

from referee.messages.summary import GameEnd, win_headline
from referee.messages.views import Badge, Banner, Tone
from referee.rules.card_words import rank_index
from referee.rules.cards import Card
from referee.rules.ratscrew.patterns import PATTERNS, TOP_BOTTOM
from referee.rules.ratscrew.position import Ending, Position
from referee.rules.ratscrew.question import ONE_QUESTION_US, ORDER_US
from referee.rules.ratscrew.rulings import Behind, Ruling, RulingKind
from referee.table.shared.times import margin
from referee.text.wording import Plural, Text, Wording, joined, listed

_OF_SLAPS: Final = (
    RulingKind.SLAP_WON,
    RulingKind.SLAP_WRONG,
    RulingKind.SLAP_FORGIVEN,
    RulingKind.ELIMINATED,
)
_TIE_BREAK: Final = Text("fewest cards takes it")
_CORRECTIONS: Final = {
    RulingKind.PILE_GIVEN: Text("The table gives {name} the pile"),
    RulingKind.CARDS_CORRECTED: Text("The table corrects the cards"),
    RulingKind.TURN_CORRECTED: Text("The table says it is {name}'s turn"),
    RulingKind.JOINED: Text("{name} joins, and may slap in"),
    RulingKind.LEFT: Text("{name} leaves"),
    RulingKind.RENAMED: Text("The table changes a name to {name}"),
    RulingKind.RESEATED: Text("{name} changes seats"),
    RulingKind.RULES_CHANGED: Text("The table changes the house rules"),
    RulingKind.SOURCE_CHOSEN: Text("The table changes where the cards come from"),
    RulingKind.CLOCK_STARTED: Text("The clock starts"),
}


def badge(position: Position, seat: int | None) -> Badge | None:
    if not (seat and position.has_seat(seat)):
        return None
    return Badge(position[seat].button, position[seat].name)


def outcome(position: Position) -> tuple[Text, Text]:
    """Who won, or will have once the table agrees, and how."""
    headline = win_headline([position[seat].name for seat in position.leaders])
    return headline, GameEnd[(position.ending or Ending.DECLARED).name].reason


def outcome_line(position: Position) -> Wording:
    return joined(" ", outcome(position))


def line(ruling: Ruling, position: Position) -> Wording:
    said = banner(ruling, position)
    return joined(", ", (said.headline, said.detail))


def cards_counted(count: int) -> Text:
    return Plural("{count} card", "{count} cards", count)


def latest_banner(log: Reversible[Ruling], position: Position) -> Banner:
    """The last ruling, with the penalties that came just before it and might go unnoticed."""
    last = next(reversed(log))
    nearest = last.losers[: max(2, last.tied)]  # more could not be read from across a room
    said = banner(replace(last, behind=nearest), position)
    paid = _paid(log, position)
    names = list(reversed(paid))
    if last.kind is RulingKind.SLAP_WRONG and said.badge:
        if len(names) > 1 and said.badge.name in paid and len(set(paid.values())) == 1:
            each = Plural("each pays {count} card", "each pays {count} cards", paid[names[0]])
            return Banner(Text("{names}: wrong slaps", names=listed(names)), each, Tone.BAD)
        names = [name for name in names if name != said.badge.name]
    return replace(said, detail=joined("; ", (said.detail, *(_pays(n, paid[n]) for n in names))))


def latest_penalties(log: Reversible[Ruling], position: Position) -> Wording:
    """Who pays for the presses that came just before the last ruling."""
    return joined("; ", (_pays(*each) for each in reversed(_paid(log, position).items())))


def _paid(log: Reversible[Ruling], position: Position) -> Counter[str]:
    """The cards that each player has just paid, the latest first."""
    last = next(reversed(log))
    paid: Counter[str] = Counter()
    together_us = ONE_QUESTION_US if position.source.timed else ORDER_US
    for ruling in reversed(log):
        together = ruling.kind in _OF_SLAPS and last.us - ruling.us <= together_us
        if not together or (ruling.kind is RulingKind.SLAP_WON and ruling is not last):
            break
        if ruling.kind is RulingKind.SLAP_WRONG and ruling.seat and ruling.cards:
            paid[position[ruling.seat].name] += ruling.cards
    return paid


def _pays(name: str, cards: int) -> Text:
    return Plural("{name} pays {count} card", "{name} pays {count} cards", cards, name=name)


def banner(ruling: Ruling, position: Position) -> Banner:
    who = badge(position, ruling.seat)
    name = who.name if who else Text("A player")
    no_penalty = Text("no penalty")
    match ruling.kind:
        case RulingKind.SLAP_WON if ruling.unsettled:
            names = listed(each.name for seat in ruling.level if (each := badge(position, seat)))
            proof = _reason(ruling) if ruling.patterns else ""
            return Banner(
                Text("Dead heat: {names}", names=names), joined(", ", (proof, _TIE_BREAK))
            )
        case RulingKind.SLAP_WON if ruling.only_first:
            return Banner(Text("{name} first", name=name), _race(ruling, position), badge=who)
        case RulingKind.SLAP_WON:
            cards = max((_cards(ruling, p) for p in ruling.patterns), key=len, default=())
            headline = Text("{name}: {reason}", name=name, reason=_reason(ruling))
            shown = tuple(card for card in cards if card)
            return Banner(headline, _race(ruling, position), Tone.GOOD, who, shown)
        case RulingKind.SLAP_WRONG:
            return Banner(_wrong_slap(ruling, name), _payment(ruling), Tone.BAD, who)
        case RulingKind.SLAP_FORGIVEN:
            return Banner(Text("{name}: just too late", name=name), no_penalty, badge=who)
        case RulingKind.SLAP_LAPSED:
            return Banner(Text("{name}'s slap was not ruled on", name=name), no_penalty, badge=who)
        case RulingKind.ELIMINATED:
            why = Text("for a wrong slap with no cards")
            return Banner(Text("{name} is out", name=name), why, Tone.BAD, who)
        case RulingKind.PILE_CLAIMED if ruling.guessed:
            return Banner(
                Text("The pile has gone"), Text("the box guesses that {name} took it", name=name)
            )
        case RulingKind.PILE_CLAIMED:
            size = cards_counted(ruling.cards) if ruling.cards else ""
            return Banner(Text("{name} takes the pile", name=name), size, Tone.GOOD, who)
        case RulingKind.UNDONE | RulingKind.REDONE:
            return Banner(_undoing(ruling), subject(ruling.undid, position))
    return Banner(_correction(ruling).given(name=name), badge=who)


def subject(ruling: Ruling | None, position: Position) -> Wording:
    """What an undo or a redo is about: a ruling, or with none a keyed card."""
    return banner(ruling, position).headline if ruling else Text("the last card")


def _wrong_slap(ruling: Ruling, name: Wording) -> Text:
    if any(ruling.sight.top):
        return Text("{name}: wrong slap on {cards}", name=name, cards=_ranks(ruling.sight.top[-3:]))
    return Text("{name}: wrong slap", name=name)


def _payment(ruling: Ruling) -> Text:
    if ruling.cards:
        return Plural("pays {count} card", "pays {count} cards", ruling.cards)
    return Text("pays no card")


def _undoing(ruling: Ruling) -> Wording:
    done = Text("Undone") if ruling.kind is RulingKind.UNDONE else Text("Redone")
    if not (ruling.undid and ruling.cards):
        return done
    # Real cards have been played since, and only the players can move them.
    back = Plural(
        "take back the last {count} card", "take back the last {count} cards", ruling.cards
    )
    return joined("; ", (done, back))


def _correction(ruling: Ruling) -> Text:
    """A correction's words, which still lack the player's `{name}`."""
    match ruling.kind:
        case RulingKind.HANDICAP_CHANGED if ruling.handicap_us < 0:
            return Text(
                "{name} has a head start of {number} ms", number=-ruling.handicap_us // 1000
            )
        case RulingKind.HANDICAP_CHANGED:
            return Text("{name}'s handicap is now {number} ms", number=ruling.handicap_us // 1000)
        case RulingKind.COUNT_CORRECTED if ruling.cards is not None:
            return Plural(
                "The table says {name} has {count} card",
                "The table says {name} has {count} cards",
                ruling.cards,
            )
        case RulingKind.COUNT_CORRECTED:
            return Text("The table says {name} has cards")
        case RulingKind.ENDED if ruling.seat:
            return Text("The table says {name} has won")
        case RulingKind.ENDED:
            return Text("The table ends the game")
        case RulingKind.REPRIEVED if ruling.seat:
            return Text("The table keeps {name} in")
        case RulingKind.REPRIEVED:
            return Text("The table says the counts are off")
    return _CORRECTIONS[ruling.kind]


def _cards(ruling: Ruling, pattern: str) -> tuple[Card | None, ...]:
    return ruling.sight.cards_for(pattern) or ()


def _ranks(cards: Iterable[Card | None], between: str = " ") -> Wording:
    return joined(between, (rank_index(card.rank) if card else "?" for card in cards))


def _reason(ruling: Ruling) -> Wording:
    def named(pattern: str) -> Wording:
        cards = _cards(ruling, pattern)
        ranks = _ranks(cards, "…" if pattern == TOP_BOTTOM else " ") if len(cards) > 1 else ""
        return joined(" ", (PATTERNS[pattern].name, ranks))

    return listed(map(named, ruling.patterns)) if ruling.patterns else Text("good slap")


def _race(ruling: Ruling, position: Position) -> Wording:
    def name(loser: Behind) -> Wording:
        who = badge(position, loser.seat)
        return who.name if who else Text("a player")

    def lead_over(loser: Behind) -> Text:
        if loser.by_us <= 0:
            return Text("level with {name}", name=name(loser))
        time = margin(loser.by_us, ruling.resolution_us)
        if not ruling.measured(loser):
            return Text("{time} before {name}, counting head starts", time=time, name=name(loser))
        return Text("{time} before {name}", time=time, name=name(loser))

    tied = [name(loser) for loser in ruling.losers[: ruling.tied]]
    parts = [Text("dead heat with {names}", names=listed(tied))] if tied else []
    parts += map(lead_over, ruling.losers[ruling.tied :])
    if ruling.doubtful:
        parts.append(Text("doubtful: a button's timing was disturbed"))
    if not parts and ruling.cards:
        parts.append(Plural("takes {count} card", "takes {count} cards", ruling.cards))
    return joined(", ", parts)
