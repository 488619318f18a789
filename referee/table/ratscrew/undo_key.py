"""What `*` does between slaps: it calls the last slap bad, erases a keyed card, or offers undo."""

from functools import partial

from referee.messages.keys import NO, YES
from referee.messages.views import Hint
from referee.rules.card_words import card_label
from referee.rules.events import Redo, Undo
from referee.rules.ratscrew.position import Position
from referee.rules.ratscrew.rulings import Ruling
from referee.table.ratscrew.asking import Asking
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.ratscrew.words import subject
from referee.table.ui.confirm import REDO, Proposal, ask_to_undo, offer
from referee.table.ui.stage import Scene
from referee.text.wording import Plural, Text, Wording, joined


class UndoKey:
    """The ways of going back on the last thing that happened.

    One key is enough to answer a slap that nobody has answered, or to erase a card just keyed.
    All else says what it will do and waits, as do those two after a menu, when the key may be
    one too many.
    """

    def __init__(self, game: Scene, live: LiveRatScrew, asking: Asking) -> None:
        self._game, self._stage, self._live, self._asking = game, game.stage, live, asking

    @property
    def hint(self) -> Hint:
        if win := self._disputable:
            return Hint(NO, Text("{name}'s slap was bad", name=self._name(win)))
        return Hint(NO, Text("erase") if self._erases else Text("undo"))

    def key(self) -> None:
        win = self._disputable
        if self._erases:
            self._live.tell_now(Undo)
        elif win is None:
            self.offer_undo()
        elif (
            win is self._live.game.umpire.log.rulings[-1]
            and not self._stage.stray_keys.after_a_menu
        ):
            self._asking.call_bad()
        else:
            self._ask_if_bad(win)

    def _ask_if_bad(self, win: Ruling) -> None:
        answers = {
            YES: Proposal(Text("it was bad"), self._asking.call_bad),
            "B": Proposal(Text("it was no slap: undo it"), partial(self._tell, Undo)),
        }
        text = [Text("{name} was first.", name=self._name(win))]
        if redo := self._redo():
            answers[REDO] = Proposal(Text("redo"), redo.act)
            text.append(Text("Or redo what was undone: {what}", what=redo.what))
        title = Text("Was {name}'s slap bad?", name=self._name(win))
        offer(self._stage, title, *text, answers=answers)

    def offer_undo(self) -> None:
        ask_to_undo(self._stage, self._undo(), self._redo())

    @property
    def _erases(self) -> bool:
        return not self._stage.stray_keys.after_a_menu and self._live.game.umpire.can_erase

    @property
    def _disputable(self) -> Ruling | None:
        disputable = self._live.game.umpire.disputable
        return disputable[0] if disputable and not self._live.position.winners else None

    def _undo(self) -> Proposal | None:
        if (last := self._live.game.umpire.log.to_undo) is None:
            return None
        ruling, before = last
        what = self._words(ruling, self._live.position, before.position)
        return Proposal(what, partial(self._tell, Undo))

    def _redo(self) -> Proposal | None:
        if (last := self._live.game.umpire.log.to_redo) is None:
            return None
        ruling, after = last
        return Proposal(
            self._words(ruling, after.position, after.position), partial(self._tell, Redo)
        )

    def _words(self, ruling: Ruling | None, made: Position, goal: Position) -> Wording:
        """What changes, given the position that it `made` and the one to which the game goes."""
        if ruling is None:
            top = made.pile.top[-1] if made.pile.top else None
            return (
                Text("The last card keyed, {card}.", card=card_label(top))
                if top
                else Text("The last card keyed.")
            )
        cards = self._live.game.umpire.cards_since(goal)
        what = Text("{ruling}.", ruling=subject(ruling, made))
        back = Plural(
            "You would take back the last {count} card.",
            "You would take back the last {count} cards.",
            cards,
        )
        return joined(" ", (what, back)) if cards else what

    def _tell(self, kind: type[Undo | Redo]) -> None:
        self._stage.back_to(self._game)
        self._live.tell_now(kind)

    def _name(self, win: Ruling) -> str:
        return self._live.position[win.seat or 1].name
