"""What each key answers to a question about a slap."""

from functools import partial
from typing import Final

from referee.messages.keys import NO, YES
from referee.messages.views import Hint
from referee.rules.events import Event, Undo
from referee.rules.ratscrew import events
from referee.rules.ratscrew.position import Position
from referee.rules.ratscrew.question import Phase, Question
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.ui.confirm import confirm
from referee.table.ui.entry import card_for, rank_hints
from referee.table.ui.stage import Stage
from referee.text.wording import Text

_ECHO_US: Final = 1_500_000  # a second person who calls a slap bad must not take the call back


def has_jokers(position: Position) -> bool:
    return "joker" in position.rules.patterns


class Asking:
    """The table's side of a question about a slap: its keys, and the hints for them."""

    def __init__(self, stage: Stage, live: LiveRatScrew) -> None:
        self._stage, self._live = stage, live
        self._echo_ends_us = stage.now_us

    def key(self, question: Question, key: str) -> None:
        if key == NO:
            self._no(question)
        elif event := self._answer(question, key):
            self._live.tell(event)

    def call_bad(self, slappers: int) -> None:
        """Call the slap bad. If several slapped, the table may say that only the first pays."""
        live, stage = self._live, self._stage
        live.tell(events.Dispute(live.us) if slappers > 1 else events.Bad(live.us))
        stage.answered(NO)
        self._echo_ends_us = stage.now_us + _ECHO_US

    def _no(self, question: Question) -> None:
        live, stage = self._live, self._stage
        if question.disputed:
            if stage.now_us >= self._echo_ends_us:
                self._erase(question)
        elif question.answers and not question.dead_heat:
            self._erase(question)
        elif question.phase is not Phase.CATCHING_UP:
            self.call_bad(1 if question.dead_heat else len(question.slaps))
        elif live.game.umpire.can_erase:
            live.tell(events.Erase(live.us))
        else:
            title = Text("Drop {name}'s slap?", name=live.position[question.first.seat].name)
            act = partial(live.tell_now, Undo)
            confirm(stage, title, Text("Nobody wins or pays."), yes=Text("drop it"), act=act)

    def _erase(self, question: Question) -> None:
        self._live.tell_now(Undo)
        if not question.answers:  # one more would call the slap bad
            self._stage.answered(NO)

    def _answer(self, question: Question, key: str) -> Event | None:
        us, position = self._live.us, self._live.position
        card = card_for(key, jokers=has_jokers(position))
        if question.disputed:
            return events.Bad(us, alone=key == "1") if key in ("1", "2", YES) else None
        if question.dead_heat:
            seats = (s for s in question.dead_heat.tied if str(position[s].button) == key)
            return next((events.Good(us, seat) for seat in seats), None)
        if key == YES:
            return events.Confirm(us) if _confirms(question, position) else events.Good(us)
        if card and question.phase is Phase.CARDS:
            return events.Keyed(us, card)
        return events.Landed(us, card) if card and position.source.is_keyed else None

    def hints(self, question: Question) -> tuple[Hint, ...]:
        position = self._live.position
        if question.disputed:
            first = position[question.first.seat].name
            return (
                Hint(YES, Text("all pay")),
                Hint("1", Text("{name} alone pays", name=first)),
                Hint(NO, Text("back")),
            )
        if question.dead_heat:
            tied = (position[seat] for seat in question.dead_heat.tied)
            return (*(Hint(str(p.button), p.name) for p in tied), Hint(NO, Text("bad slap")))
        if question.phase is Phase.VERDICT:
            return Hint(YES, Text("good slap")), Hint(NO, Text("bad slap"))
        ranks = rank_hints(jokers=has_jokers(position))
        if question.phase is Phase.CATCHING_UP:
            yes = (
                Text("yes, rule on it")
                if position.showing.patterns
                else Text("yes, then good or bad")
            )
            no = Text("erase it") if self._live.game.umpire.can_erase else Text("drop the slap")
            return Hint(YES, yes), Hint(NO, no), *ranks
        yes = Text("no more cards") if _confirms(question, position) else Text("good slap")
        return (
            Hint(YES, yes),
            Hint(NO, Text("erase") if question.answers else Text("bad slap")),
            *ranks,
        )


def _confirms(question: Question, position: Position) -> bool:
    """Whether yes means "that is every card", and not Text("good slap")."""
    return question.phase is Phase.CATCHING_UP or bool(
        question.answers and question.pile(position).partial
    )
