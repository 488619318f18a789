"""A question about a slap, as the table sees it and answers it."""

from referee._wording import listed
from referee.messages._keys import NO, YES
from referee.messages._views import Badge, Hint, QuestionView
from referee.rules._cards import Card
from referee.rules._events import Event, Undo
from referee.rules.ratscrew import _events as events
from referee.rules.ratscrew._patterns import BOTTOM
from referee.rules.ratscrew._position import Position
from referee.rules.ratscrew._question import Question
from referee.rules.ratscrew._race import behind, race_time_us
from referee.table._entry import card_for, rank_hints
from referee.table.ratscrew._live import LiveRatScrew
from referee.table.ratscrew._words import margin

_PLACES = ("top", "2nd", "3rd", "4th", "5th")


def has_jokers(position: Position) -> bool:
    return "joker" in position.rules.patterns


class Asking:
    """The table's side of a question about a slap: what is shown, and what each key answers."""

    def __init__(self, live: LiveRatScrew) -> None:
        self._live = live
        self._charging: Question | None = None  # it was called bad, and more than one slapped

    def key(self, question: Question, key: str) -> None:
        charging, self._charging = self._charging is question, None
        event = self._charge(key) if charging else self._answer(question, key)
        if event:
            self._live.tell(event)
        elif charging and key != YES:
            self._charging = question

    def _charge(self, key: str) -> events.Bad | None:
        return events.Bad(self._live.us, alone=key == "1") if key in ("1", "2", NO) else None

    def _answer(self, question: Question, key: str) -> Event | None:
        us, position = self._live.us, self._live.position
        card = card_for(key, jokers=has_jokers(position))
        if key == NO and _can_erase(question):
            return Undo(us)
        if key == NO and len(question.slaps) > 1 and not question.dead_heat:
            self._charging = question
        elif key == NO:
            return events.Bad(us)
        elif question.dead_heat:
            seats = (s for s in question.dead_heat.tied if str(position[s].button) == key)
            return next((events.Good(us, seat) for seat in seats), None)
        elif key == YES:
            return events.Confirm(us) if _confirms(question, position) else events.Good(us)
        elif card and question.confirming:
            return events.Landed(us, card)
        elif card and question.wants_cards:
            return events.Keyed(us, card)
        return None

    def view(self, question: Question) -> tuple[QuestionView, tuple[Hint, ...]]:
        position = self._live.position
        order, first = self._order(question), position[question.first.seat].name
        if self._charging is question:
            second = position[question.slaps[1].seat].name
            hints = Hint("1", f"{first} alone"), Hint(f"2 {NO}", "all of them"), Hint(YES, "back")
            return QuestionView(
                order, f"Who pays? If only {first} was early, {second} is next"
            ), hints
        if question.dead_heat:
            tied = [position[seat] for seat in question.dead_heat.tied]
            prompt = f"Dead heat: {listed(player.name for player in tied)}. Fewest cards takes it"
            picks = tuple(Hint(str(player.button), player.name) for player in tied)
            return QuestionView(order, prompt), (*picks, Hint(NO, "bad slap"))

        no = Hint(NO, "erase" if _can_erase(question) else "bad slap")
        ranks = rank_hints(jokers=has_jokers(position))
        if question.verdict_only:
            return self._verdict_wanted(question, order), (Hint(YES, "good slap"), no)
        if question.confirming:
            top = position.pile.top[-4:]
            prompt = "Is this the top card? If not, key what is missing"
            view = QuestionView(order, prompt if top else "Key the cards so far", _captioned(top))
            return view, (Hint(YES, "yes, rule on it"), no, *ranks)
        yes = Hint(YES, "no more cards" if _confirms(question, position) else "good slap")
        return self._card_wanted(question, order), (yes, no, *ranks)

    def _verdict_wanted(
        self, question: Question, order: tuple[tuple[Badge, str], ...]
    ) -> QuestionView:
        position = self._live.position
        prompt = f"Was {position[question.first.seat].name}'s slap good?"
        if not position.too_close(question.first.us):
            return QuestionView(order, prompt)
        cards = _captioned(position.pile.top[-4:])
        return QuestionView(order, f"A card was landing. {prompt}", cards, self._frame_us(question))

    def _card_wanted(
        self, question: Question, order: tuple[tuple[Badge, str], ...]
    ) -> QuestionView:
        position = self._live.position
        top, wanted = question.sight(position).top[-4:], question.finding(position).wants or 0
        if wanted == BOTTOM:
            penalty = position.pile.turned and not position.pile.partial
            what = "the penalty card at the bottom" if penalty else "the bottom card"
            cards = (("bottom", None), *_captioned(top))
        else:
            what = f"the {_PLACES[wanted]} card"
            cards = _captioned((None,) * (wanted + 1 - len(top)) + top)
        prompt = f"Key {what}" if question.answers else f"Good slap? Or key {what}"
        return QuestionView(order, prompt, cards, self._frame_us(question))

    def _frame_us(self, question: Question) -> int | None:
        filmed = self._live.position.source.has_pictures
        return self._live.clock.box_us(question.first.us) if filmed else None

    def _order(self, question: Question) -> tuple[tuple[Badge, str], ...]:
        position = self._live.position
        slaps = sorted(question.slaps, key=lambda slap: race_time_us(position, slap))
        resolution_us = max(self._live.game.setup.resolution_us, *(s.resolution_us for s in slaps))
        level_us = position.rules.dead_heat_for(resolution_us)

        def place(slap: events.Slap) -> str:
            by_us = behind(position, slap, slaps[0]).by_us
            if slap is slaps[0]:
                return "first"
            return "level" if by_us <= level_us else f"{margin(by_us, resolution_us, '~')} later"

        return tuple(
            (Badge(position[s.seat].button, position[s.seat].name), place(s)) for s in slaps
        )


def _can_erase(question: Question) -> bool:
    return bool(question.caught_up if question.confirming else question.answers)


def _confirms(question: Question, position: Position) -> bool:
    """Whether yes means "that is every card", and not "good slap"."""
    return question.confirming or bool(question.answers and position.pile.partial)


def _captioned(top: tuple[Card | None, ...]) -> tuple[tuple[str, Card | None], ...]:
    return tuple(zip(reversed(_PLACES[: len(top)]), top, strict=True))
