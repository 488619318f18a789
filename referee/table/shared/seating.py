"""Who sits where: slap to take a seat, key its number to say who you are."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from referee.messages.inputs import Input
from referee.messages.keys import NO, YES
from referee.messages.outputs import Cue, Signal
from referee.messages.settings import Sitter
from referee.messages.views import Chair, Hint, SeatingView, View
from referee.rules.players import MOST_SEATS, is_among
from referee.table.shared.names import choose_name
from referee.table.shared.people import remember_handicap, reseat
from referee.table.shared.story.matches import MatchMaker
from referee.table.ui.confirm import confirm
from referee.table.ui.menu import Choice
from referee.table.ui.stage import Scene, Stage
from referee.text.wording import Plural, Term, Text, Wording, joined, listed


class Seating(Scene):
    """The scene in which players take seats. Each game adds its options and its way to start."""

    game: str  # as the store names it
    title: Wording
    most = MOST_SEATS
    has_races = True  # it matters who pressed first, and by how little

    @abstractmethod
    def _start(self) -> None: ...

    @abstractmethod
    def open_options(self) -> None: ...

    @abstractmethod
    def summary(self) -> Wording:
        """The options, in a line."""

    def objection(self) -> Wording | None:
        """Why the game cannot start yet."""
        if len(self.sitters) < 2:
            return Text("It takes at least two players")
        if len(self.sitters) > self.most:
            return Text(
                "It takes at most {number} players: key a seat's number to free it",
                number=self.most,
            )
        return None

    def seat_choices(self, sitter: Sitter) -> Sequence[Choice]:
        """What else can be done to a seat, on the keys B and C."""
        return ()

    def note(self, sitter: Sitter) -> Wording:
        return ""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._objected = False
        self.matches = MatchMaker(stage, self.game)

    @property
    def sitters(self) -> tuple[Sitter, ...]:
        return self.stage.settings.seating

    def start(self) -> None:
        """Start a game or a rematch, or else show the seats with the reason why not."""
        self.stage.back_to(self)
        self._objected = self.objection() is not None
        if not self._objected:
            self._start()

    def sit(self, sitter: Sitter) -> None:
        """Seat a player. If they had another seat, whoever was in this one takes it."""
        others, displaced = list(self._others(sitter.button)), self._at(sitter.button)
        if before := next((o for o in others if is_among(o.name, [sitter.name])), None):
            others.remove(before)
            others += [replace(displaced, button=before.button)] if displaced else []
        reseat(self.stage, (*others, sitter))

    def view(self) -> View:
        capabilities = self.stage.capabilities
        buttons = range(1, max(capabilities.buttons, 2, *(s.button for s in self.sitters)) + 1)
        places = tuple(self._place(button) for button in buttons)
        hints = (
            Hint(YES, Text("start")),
            Hint(f"1-{len(places)}", Text("who sits there")),
            Hint("A", Text("options")),
            Hint("B", Term("a series of games", "match")),
            Hint("D", Text("clear seats")),
            Hint(NO, Text("back")),
        )
        objection = self.objection() if self._objected else None
        options = joined(" ", (self.summary(), self.matches.line))
        scene = SeatingView(self.title, places, (self._invitation(), options))
        return View(scene, hints, (objection,) if objection else ())

    def press(self, button: int, us: int) -> None:
        if self._at(button) is None:
            self.sit(self._nameless(button))
        self.stage.emit(Cue(Signal.SEATED, (button,)))

    def key(self, key: str) -> None:
        self._objected = False
        if key == YES:
            self.start()
        elif key == NO:
            self.stage.back()
        elif key == "A":
            self.open_options()
        elif key == "B":
            self.matches.open()
        elif key == "D" and self.sitters:
            who = listed(sitter.name for sitter in self.sitters)
            clear = partial(reseat, self.stage, ())
            confirm(
                self.stage,
                Text("Clear every seat?"),
                Plural(
                    "{names} would get up.", "{names} would get up.", len(self.sitters), names=who
                ),
                yes=Text("clear"),
                act=clear,
            )
        elif key.isdigit() and 1 <= int(key) <= MOST_SEATS:
            self._edit(int(key))

    def hear(self, heard: Input) -> None:
        self.matches.hear(heard)

    def name_at(self, button: int) -> str | None:
        sitter = self._at(button)
        return sitter.name if sitter else None

    def _invitation(self) -> Wording:
        capabilities = self.stage.capabilities
        how = Text("Press a seat's key to take a seat")
        if capabilities.wired_buttons:
            how = Text("Slap your button to take a seat")
        by_usb = capabilities.on_pads | capabilities.on_keys
        if not (self.has_races and by_usb):
            return how
        coarsest_ms = max(map(capabilities.resolution_us, by_usb)) / 1000
        ties = Text("By USB, slaps within {number} ms are level", number=coarsest_ms)
        return joined(". ", (how, ties))

    def _edit(self, button: int) -> None:
        seated = self._at(button)
        sitter = seated or self._nameless(button)
        others = [other.name for other in self._others(button)]

        def free() -> None:
            reseat(self.stage, self._others(button))
            self.stage.back()

        def named(name: str) -> None:
            settings = self.stage.settings
            own = settings.handicaps.get(sitter.name)
            nameless = not is_among(sitter.name, settings.players)
            if own is not None and nameless and not is_among(name, [*settings.handicaps, *others]):
                remember_handicap(self.stage, name, own)
            self.sit(Sitter(button, name))

        title = Text("Seat {number}", number=button)
        if seated:
            title = Text("Seat {number}: {name}", number=button, name=seated.name)
        choose_name(
            self.stage,
            title,
            others,
            named,
            *self.seat_choices(sitter),
            *([Choice(Text("Nobody"), free, key="D")] if seated else []),
            swaps=others,
        )

    def _nameless(self, button: int) -> Sitter:
        """A player with no name yet: "Player 3" at button 3, or the next number that is free."""
        names = (f"Player {number}" for number in count(button))
        taken = [sitter.name for sitter in self.sitters]
        return Sitter(button, next(name for name in names if not is_among(name, taken)))

    def _place(self, button: int) -> Chair:
        sitter = self._at(button)
        slap_key = "" if sitter and sitter.computer else self.stage.capabilities.slap_key(button)
        return Chair(button, self.name_at(button), slap_key, self.note(sitter) if sitter else "")

    def _at(self, button: int) -> Sitter | None:
        return next((sitter for sitter in self.sitters if sitter.button == button), None)

    def _others(self, button: int) -> tuple[Sitter, ...]:
        return tuple(sitter for sitter in self.sitters if sitter.button != button)
