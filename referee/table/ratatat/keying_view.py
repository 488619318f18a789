"""A round that is being keyed, as the screen shows it."""

from collections.abc import Sequence
from typing import Final

from referee.messages.keys import NO, YES
from referee.messages.views import Banner, HandsView, Hint, ShownHand, Tone
from referee.rules.ratatat.deck import HAND_SIZE, copies
from referee.table.ratatat import words
from referee.table.ratatat.keying import RoundKeying
from referee.text.wording import Plural, Text, Wording

_SPARE_SHOWN: Final = 12


def banner(keying: RoundKeying) -> Banner:
    """What is wrong with the round, or else whose hand is next, or else who is lowest."""
    if slip := _slip(keying):
        return slip
    game, mark, fault = keying.game, keying.mark, keying.complaint or _warning(keying)
    tone = Tone.BAD if fault else Tone.PLAIN
    if mark and (keying.number or not keying.ready):
        key = Text("Key {name}'s total") if keying.by_totals else Text("Key {name}'s cards")
        headline = key.given(name=words.name(game, mark))
        return Banner(headline, fault or _progress(keying, mark), tone, words.badge(game, mark))
    if fault:
        return Banner(Text("Check the hands"), fault, tone)
    if keying.number:
        return Banner(words.round_result(game, keying.number))
    lowest = Plural("{names} has the lowest hand", "{names} share the lowest hand")
    headline = lowest.given(count=len(game.lowest), names=words.names(game, game.lowest))
    return Banner(headline, Text("End the round when the cheering stops"), Tone.GOOD)


def _slip(keying: RoundKeying) -> Banner | None:
    if spare := keying.spare:
        headline = Plural("{count} digit too many", "{count} digits too many", len(spare))
        digits = " ".join(map(str, spare[:_SPARE_SHOWN]))
        return Banner(headline, Text("Left over: {digits}", digits=digits), Tone.BAD)
    if short := keying.short:
        missing = sum(HAND_SIZE - len(digits) for digits in short.values())
        headline = Plural("{count} digit too few", "{count} digits too few", missing)
        names = words.names(keying.game, short)
        return Banner(headline, Text("Fewer than four cards: {names}", names=names), Tone.BAD)
    return None


def _warning(keying: RoundKeying) -> Wording:
    for number, seen in keying.impossible.items():
        warning = Text("The {number} has shown {seen} times, but the deck has only {copies}")
        return warning.given(number=number, seen=seen, copies=copies(number))
    return ""


def _progress(keying: RoundKeying, seat: int) -> Wording:
    if hand := keying.hands.get(seat):
        was = words.addition(hand.cards) if hand.cards else hand.points
        return Text("It was {score}", score=was)
    if len(keying.digits) > 1 and not keying.by_totals:
        return words.addition(keying.digits)
    left = len(keying.empty)
    return Plural("{count} hand to go", "{count} hands to go", left) if left else ""


def hands(keying: RoundKeying) -> HandsView:
    return HandsView(_advice(keying), tuple(_hand(keying, seat) for seat in keying.seats))


def _advice(keying: RoundKeying) -> Text:
    if keying.over:
        return Text("Mark the first wrong hand and key it again. The rest will move along.")
    if keying.short or keying.spare:
        return Text("Mark each wrong hand and key it again.")
    if keying.empty:
        return Text("For a power card, draw from the deck until a number comes.")
    return Text("Check the hands. To change one, mark it and key it again.")


def _hand(keying: RoundKeying, seat: int) -> ShownHand:
    marked, hand = seat == keying.mark, keying.hands.get(seat)
    cards: tuple[int, ...] | None = None if keying.by_totals else ()
    points, tone = None, Tone.PLAIN
    if marked and keying.digits:
        cards, points = (None, keying.total) if keying.by_totals else (tuple(keying.digits), None)
    elif seat in keying.short:
        cards, tone = tuple(keying.short[seat]), Tone.BAD
    elif hand:
        cards, points = hand.cards or None, hand.points
        if keying.ready and not keying.number and seat in keying.game.lowest:
            tone = Tone.GOOD
    badge = words.badge(keying.game, seat)
    return ShownHand(badge, cards, points, tone, marked)


def hints(keying: RoundKeying, finish: Text, undo: Sequence[Hint], *more: Hint) -> tuple[Hint, ...]:
    """The keys. `finish` is what `#` does when all is whole, and `undo` is `*` with no digits."""
    shown = []
    if keying.ready:
        shown.append(Hint(YES, finish))
    elif keying.by_totals and keying.digits:
        shown.append(Hint(YES, Text("enter the total")))
    if keying.mark:
        shown.append(Hint("0-9", Text("total") if keying.by_totals else Text("card")))
    shown += [Hint("A B", Text("mark a hand")), *more]
    if keying.digits or keying.short or keying.spare:
        return (*shown, Hint(NO, Text("erase")))
    return (*shown, *(undo if keying.hands else [Hint(NO, Text("back"))]))
