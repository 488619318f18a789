"""The menu in which players join, leave, change their names and change seats, in either game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial

from referee.messages.views import Badge
from referee.rules.players import MOST_SEATS, is_among
from referee.table.shared.names import choose_name
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.text.wording import Text, Wording


class PlayersMenu(ABC):
    """The players' menu. It asks the questions, and each game makes the changes."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage

    # What a game supplies

    @abstractmethod
    def seated(self) -> Mapping[int, Badge]:
        """Who is at the table now, by seat."""

    @abstractmethod
    def choose(self, title: Wording, seats: Iterable[int], act: Callable[[int], object]) -> None:
        """Open a list of these players."""

    @abstractmethod
    def full(self) -> Wording | None:
        """Why nobody else can join, if that is so."""

    @abstractmethod
    def may_leave(self) -> Iterable[int]: ...

    @abstractmethod
    def join(self, name: str, after_seat: int, button: int) -> None: ...

    @abstractmethod
    def leave(self, seat: int) -> None:
        """Say what leaving would mean, and ask for a yes."""

    @abstractmethod
    def rename(self, seat: int, name: str) -> None: ...

    @abstractmethod
    def move(self, seat: int, button: int) -> None:
        """Move a player to a button. Whoever has it takes theirs."""

    def join_text(self) -> tuple[Wording, ...]:
        """What a latecomer should know before joining."""
        return ()

    def people(self) -> Iterable[int]:
        """The seats whose players can change their names and buttons."""
        return self.seated()

    def names_taken(self, seat: int) -> Collection[str]:
        """The names that the player in this seat cannot change to."""
        return list(self._names().values())

    def more_choices(self) -> Sequence[Choice]:
        return ()

    # The menu

    def open(self) -> None:
        def pick(title: Text, seats: Iterable[int], act: Callable[[int], None]) -> partial[None]:
            return partial(self.choose, title, list(seats), act)

        choices = [
            Choice(Text("Someone joins"), self._ask_who_joins),
            Choice(Text("Someone leaves"), pick(Text("Who leaves?"), self.may_leave(), self.leave)),
            Choice(Text("Change a name"), pick(Text("Whose name?"), self.people(), self._ask_name)),
            Choice(Text("Change a seat"), pick(Text("Who moves?"), self.people(), self._ask_seat)),
            *self.more_choices(),
        ]
        self.stage.open(Menu(self.stage, Text("Players"), lambda: choices))

    def _ask_who_joins(self) -> None:
        def at(button: int) -> None:
            def named(name: str) -> None:
                self.join(name, self._seat_before(button), button)

            choose_name(self.stage, Text("Who joins?"), list(self._names().values()), named)

        if why_not := self.full():
            self.stage.open(Menu(self.stage, Text("The table is full"), tuple, why_not))
        else:
            self._ask_button(Text("At which button?"), self._names(), at, *self.join_text())

    def _ask_name(self, seat: int) -> None:
        seated = self.seated()
        others = {seated[other].name: seated[other] for other in self.people() if other != seat}

        def named(name: str) -> None:
            if other := next((others[each] for each in others if is_among(name, [each])), None):
                self.move(seat, other.number)
            else:
                self.rename(seat, name)

        title = Text("Instead of {name}", name=seated[seat].name)
        choose_name(self.stage, title, self.names_taken(seat), named, swaps=others)

    def _ask_seat(self, seat: int) -> None:
        player = self.seated()[seat]
        title = Text("Where does {name} sit?", name=player.name)
        self._ask_button(title, [player.number], partial(self.move, seat))

    def _ask_button(
        self, title: Text, barred: Collection[int], done: Callable[[int], object], *text: Wording
    ) -> None:
        names = self._names()

        def choice(button: int) -> Choice:
            value: Wording = self.stage.capabilities.slap_key(button)
            if button in names:
                value = Text("swap with {name}", name=names[button])
            label = Text("Button {number}", number=button)
            return Choice(label, partial(done, button), value, key=str(button))

        choices = [choice(button) for button in range(1, MOST_SEATS + 1) if button not in barred]
        self.stage.open(Menu(self.stage, title, lambda: choices, *text))

    def _names(self) -> dict[int, str]:
        """The name at each button."""
        return {player.number: player.name for player in self.seated().values()}

    def _seat_before(self, button: int) -> int:
        """The seat to the right of a button. Buttons go clockwise."""
        seats = {player.number: seat for seat, player in self.seated().items()}
        return seats[max((other for other in seats if other < button), default=max(seats))]
