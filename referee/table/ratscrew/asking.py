"""What each key answers to a question about a slap."""

from functools import partial
from typing import Final

from referee.messages.keys import NO, YES
from referee.messages.views import Hint
from referee.rules.events import Event, Undo
from referee.rules.ratscrew import events
from referee.rules.ratscrew.position import Position
from referee.rules.ratscrew.question import Phase, Question, Silence
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.ui.confirm import confirm
from referee.table.ui.entry import card_for, rank_hints
from referee.table.ui.stage import Stage
from referee.text.wording import Text

CHECK: Final = "A"  # in `ask`, the key that lets the cards be keyed


def has_jokers(position: Position) -> bool:
    return "joker" in position.rules.patterns


class Asking:
    """The table's side of a question about a slap: its keys, and the hints for them."""

    def __init__(self, stage: Stage, live: LiveRatScrew) -> None:
        self._stage, self._live = stage, live

    def takes(self, question: Question, key: str) -> bool:
        """Whether the key is for the question. In a check with no card keyed, `#` is the menu."""
        return key != YES or question.silence is not Silence.WAITS or bool(question.answers)

    def key(self, question: Question, key: str) -> None:
        if key == NO:
            self._no(question)
        elif event := self._answer(question, key):
            self._live.tell(event)

    def call_bad(self) -> None:
        """The named player alone pays, and the next press is named."""
        self._live.tell(events.Bad(self._live.us, alone=True))
        self._stage.answered(NO)

    def _no(self, question: Question) -> None:
        live, stage = self._live, self._stage
        if question.answers or question.silence is Silence.WAITS:
            live.tell_now(Undo)
            if not question.answers:  # one more might call the slap bad
                stage.answered(NO)
        elif question.phase is Phase.CATCHING_UP and live.game.umpire.can_erase:
            live.tell_now(events.Erase)
        elif not live.named:
            return
        elif question.phase is Phase.CATCHING_UP:
            title = Text("Drop {name}'s slap?", name=live.position[live.named[0].seat].name)
            act = partial(live.tell_now, Undo)
            confirm(stage, title, Text("Nobody wins or pays."), yes=Text("drop it"), act=act)
        else:
            self.call_bad()

    def _answer(self, question: Question, key: str) -> Event | None:
        us, position = self._live.us, self._live.position
        card = card_for(key, jokers=has_jokers(position))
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
        ranks = rank_hints(jokers=has_jokers(position))
        if question.silence is Silence.WAITS and not question.answers:
            return Hint(YES, Text("pause, menu")), Hint(NO, Text("back")), *ranks
        if question.phase is Phase.CATCHING_UP:
            shows = position.showing.patterns
            yes = Text("yes, rule on it") if shows else Text("yes, then good or bad")
            no = Text("erase it") if self._live.game.umpire.can_erase else Text("drop the slap")
            return Hint(YES, yes), Hint(NO, no), *ranks
        no = Text("erase") if question.answers else Text("bad slap")
        if question.dead_heat:
            tied = (position[seat] for seat in question.dead_heat.tied)
            no = Text("{name}'s slap was bad", name=position[question.dead_heat.tied[0]].name)
            return *(Hint(str(player.button), player.name) for player in tied), Hint(NO, no)
        yes = Text("no more cards") if _confirms(question, position) else Text("good slap")
        return Hint(YES, yes), Hint(NO, no), *(ranks if question.phase is Phase.CARDS else ())


def _confirms(question: Question, position: Position) -> bool:
    """Whether yes says that the box has every card, and not that the slap was good."""
    all_keyed = bool(question.answers) and question.pile(position).partial
    return question.phase is Phase.CATCHING_UP or all_keyed
