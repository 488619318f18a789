"""Getting back in step with the real table. Each fix is an event, so it is on the tape."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from referee.rules.card_words import card_label
from referee.rules.cards import JOKER, Card, Suit
from referee.rules.events import Event
from referee.rules.ratscrew import events
from referee.rules.ratscrew.moves import cards_in
from referee.rules.ratscrew.setup import deck_for
from referee.table.ratscrew.asking import has_jokers
from referee.table.ratscrew.live import LiveRatScrew
from referee.table.ratscrew.undo_key import UndoKey
from referee.table.ratscrew.words import badge, banner, cards_counted
from referee.table.ui.entry import CardEntry, NumberEntry
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Scene
from referee.text.wording import Plural, Text, Wording

_PLACES = (
    Text("The last card"),
    Text("The one before"),
    Text("3 cards ago"),
    Text("4 cards ago"),
    Text("5 cards ago"),
)


class Fixes:
    """The menus and entries with which the table corrects the box."""

    def __init__(self, game: Scene, live: LiveRatScrew, undo_key: UndoKey) -> None:
        self._game, self._stage, self._live = game, game.stage, live
        self._undo_key = undo_key

    def tell(self, make: Callable[..., Event], *fields: object) -> None:
        """Make the fix, and go back to the game."""
        self._stage.back_to(self._game)
        self._live.tell_now(make, *fields)

    def choose_player(
        self, title: Wording, seats: Iterable[int], act: Callable[[int], object]
    ) -> None:
        position = self._live.position
        choices = [
            Choice(
                player.name,
                partial(act, seat),
                "" if player.cards is None else cards_counted(player.cards),
                badge=badge(position, seat),
                key=str(player.button),
            )
            for seat, player in ((seat, position[seat]) for seat in seats)
        ]
        self._stage.open(Menu(self._stage, title, lambda: choices))

    def player_choice(self, label: Wording, make: Callable[..., Event], *more: object) -> Choice:
        """A fix that needs only to be told who."""

        def choose() -> None:
            seats = self._live.position.still_in
            self.choose_player(label, seats, lambda seat: self.tell(make, seat, *more))

        return Choice(label, choose)

    def open(self) -> None:
        self._stage.open(Menu(self._stage, Text("Put something right"), self._choices))

    def _choices(self) -> list[Choice]:
        position, umpire = self._live.position, self._live.game.umpire
        slap = next(reversed(umpire.to_overturn()), None)
        overturn = banner(slap, position).headline if slap else Text("no slap to overturn")
        choices = [
            Choice(Text("Undo or redo"), self._undo_key.offer_undo),
            Choice(Text("Overturn the last slap"), partial(self.tell, events.Overturn), overturn),
        ]
        if position.winners:
            return choices
        if position.source.follows_play:
            choices.append(self.player_choice(Text("Give the pile to a player"), events.Give))
            choices.append(self.player_choice(Text("Say whose turn it is"), events.Turn))
        if position.source.sees_real_cards:
            seats = position.present
            count = partial(
                self.choose_player, Text("Whose count?"), seats, lambda s: self.count([s])
            )
            choices += [
                Choice(Text("Correct a count"), count),
                Choice(
                    Text("Take back a card"),
                    partial(self._choose_card, Text("Take back which card?"), self._take_back),
                ),
                Choice(
                    Text("Change a card"),
                    partial(self._choose_card, Text("Change which card?"), self._change),
                ),
                Choice(Text("Add a missed card"), self._choose_gap),
            ]
        return choices

    def disagree(self) -> None:
        """The table says no to an elimination or a win that rests on the box's counts."""
        position = self._live.position

        def count_again() -> None:
            self.tell(events.Ok, False)
            self.count(position.doomed[:1] or position.still_in)

        choices = [
            Choice(Text("The count is wrong"), count_again),
            Choice(Text("Undo what led to it"), self._undo_key.offer_undo),
            Choice(Text("Put something else right"), self.open),
        ]
        self._stage.open(Menu(self._stage, Text("Why not?"), lambda: choices))

    def end_now(self) -> None:
        """End the game on the counts, and ask for them if the box does not know them."""
        self.tell(events.End, True)
        if not self._live.position.leaders:
            self.count(self._live.position.still_in)

    def count(self, seats: Sequence[int]) -> None:
        """Ask for these players' counts, one after another."""
        position = self._live.position
        seat, *others = seats

        def keyed(count: int) -> None:
            self.tell(events.Count, seat, count)
            if others and not self._live.position.winners:
                self.count(others)

        prompt = Text("How many cards has {name}?", name=position[seat].name)
        most = len(deck_for(position.rules))
        self._stage.open(
            NumberEntry(self._stage, Text("Count the cards"), prompt, range(most + 1), keyed)
        )

    def name_tag(self, unknown: events.Landed, card: Card) -> None:
        """Enrol a tag in the middle of play, and put its card where it landed."""

        def named(card: Card) -> None:
            self._stage.remember(deck={**self._stage.settings.deck, unknown.tag: card})
            cards = cards_in(self._live.game.umpire.moves)
            depth = next((at for at, c in enumerate(cards) if c.tag == unknown.tag), None)
            self._stage.back_to(self._game)
            if depth is not None:
                self.tell(events.Change, card, depth)
            elif not self._stage.capabilities.tags_checked:
                self.tell(events.Missed, card, sum(c.us > unknown.us for c in cards), unknown.tag)

        # If the deck lacks only one card of this rank, there is no need to ask the suit.
        enrolled = set(self._stage.settings.deck.values())
        lacking = [card] if card == JOKER else [Card(card.rank, suit) for suit in Suit]
        lacking = [each for each in lacking if each not in enrolled] or lacking
        if len(lacking) == 1:
            named(lacking[0])
        else:
            choices = [
                Choice(card_label(each), partial(named, each), cards=(each,)) for each in lacking
            ]
            self._stage.open(Menu(self._stage, Text("Which suit?"), lambda: choices))

    def _recent(self) -> list[Card | None]:
        cards = cards_in(self._live.game.umpire.moves)[: len(_PLACES)]
        return [landed.card if landed.sure else None for landed in cards]

    def _choose_card(self, title: Wording, act: Callable[[int], None]) -> None:
        choices = [
            Choice(_PLACES[depth], partial(act, depth), cards=(card,))
            for depth, card in enumerate(self._recent())
        ]
        text = (
            () if choices else (Text("No card has been played since the last slap or correction."),)
        )
        self._stage.open(Menu(self._stage, title, lambda: choices, *text))

    def _choose_gap(self) -> None:
        def add(depth: int) -> None:
            self._key_card(
                Text("The missed card"), lambda card: self.tell(events.Missed, card, depth)
            )

        choices = [Choice(Text("On top"), partial(add, 0))] + [
            Choice(
                Plural("Under {count} card", "Under {count} cards", depth),
                partial(add, depth),
                cards=(card,),
            )
            for depth, card in enumerate(self._recent(), 1)
        ]
        self._stage.open(Menu(self._stage, Text("Where does it belong?"), lambda: choices))

    def _take_back(self, depth: int) -> None:
        self.tell(events.TakeBack, depth)

    def _change(self, depth: int) -> None:
        self._key_card(Text("It should be"), lambda card: self.tell(events.Change, card, depth))

    def _key_card(self, title: Wording, done: Callable[[Card], None]) -> None:
        position = self._live.position
        suit, jokers = "flush" in position.rules.patterns, has_jokers(position)
        self._stage.open(CardEntry(self._stage, title, done, jokers=jokers, suit=suit))
