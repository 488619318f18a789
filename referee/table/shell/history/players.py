"""Renaming, merging, removing and bringing back the people whom the box knows."""

from functools import partial

from referee.messages.queries import (
    BringBack,
    ChangePlayer,
    ListPeople,
    MergePlayer,
    Person,
    RemovePlayer,
    RenamePlayer,
)
from referee.rules.players import is_among
from referee.table.shared.names import NameEntry
from referee.table.ui.confirm import confirm
from referee.table.ui.menu import Choice, Menu
from referee.table.ui.stage import Stage
from referee.table.ui.store_request import look_up
from referee.text.wording import Plural, Term, Text


def open_players(stage: Stage) -> None:
    query = ListPeople(stage.settings.players)
    look_up(stage, query, lambda people: stage.open(_Players(stage, people)))


def standing(person: Person) -> Text:
    """How many games a person has or, if they are gone, what became of them."""
    if person.merged_into:
        return Text("merged into {name}", name=person.merged_into)
    if person.removed:
        return Term("a player", "removed")
    return Plural("{count} game", "{count} games", person.games)


class _Players(Menu):
    """The list of players, with those who are gone at its end, and the menus that change them."""

    def __init__(self, stage: Stage, people: tuple[Person, ...]) -> None:
        self._here = [person for person in people if not person.is_gone]
        choices = [
            *(Choice(p.name, partial(self._open, p), standing(p)) for p in self._here),
            *(
                Choice(p.name, partial(self._bring_back, p), standing(p))
                for p in people
                if p.is_gone
            ),
        ]
        text = [] if people else [Text("The box knows nobody yet. Name the seats before a game.")]
        super().__init__(stage, Text("Players"), lambda: choices, *text)

    def _open(self, person: Person) -> None:
        stage, others = self.stage, [other for other in self._here if other != person]
        computers = [sitter.name for sitter in stage.settings.seating if sitter.computer]

        def spelt(new: str) -> None:
            if same := [other for other in others if is_among(new, [other.name])]:
                self._merge(person, same[0])
            else:
                self._make(RenamePlayer(person.name, new))

        def rename() -> None:
            title = Text("A new name for {name}", name=person.name)
            stage.open(NameEntry(stage, title, computers, spelt))

        def merge() -> None:
            into = [Choice(o.name, partial(self._merge, person, o), standing(o)) for o in others]
            title = Text("Who is {name} really?", name=person.name)
            stage.open(Menu(stage, title, lambda: into))

        choices = [
            Choice(Text("Rename"), rename),
            Choice(Text("Remove"), partial(self._remove, person)),
        ]
        if others:
            choices.append(Choice(Text("Merge into another player"), merge))
        stage.open(Menu(stage, person.name, lambda: choices))

    def _merge(self, person: Person, into: Person) -> None:
        self._ask(
            MergePlayer(person.name, into.name),
            Text("Merge {name} into {other}?", name=person.name, other=into.name),
            Plural(
                "{name}'s {count} game will count for {other}.",
                "{name}'s {count} games will count for {other}.",
                person.games,
                name=person.name,
                other=into.name,
            ),
            Text("Ratings are worked out again."),
            Text("You can take this back in History, Players."),
            yes=Text("merge them"),
        )

    def _remove(self, person: Person) -> None:
        self._ask(
            RemovePlayer(person.name),
            Text("Remove {name}?", name=person.name),
            Plural(
                "{name} leaves the records, with {count} game, and loses any seat or head start.",
                "{name} leaves the records, with {count} games, and loses any seat or head start.",
                person.games,
                name=person.name,
            ),
            Text("Past games keep the name, and no other rating moves."),
            Text("You can take this back in History, Players."),
            yes=Text("remove them"),
        )

    def _bring_back(self, person: Person) -> None:
        games = Plural(
            "{count} game will count for {name} again.",
            "{count} games will count for {name} again.",
            person.games,
            name=person.name,
        )
        text: list[Text] = [games]
        if is_among(person.name, (other.name for other in self._here)):
            text.append(Text("Someone has that name now, and the two will become one for good."))
        title = Text("Bring {name} back?", name=person.name)
        self._ask(BringBack(person.name), title, *text, yes=Text("bring them back"))

    def _ask(self, change: ChangePlayer, title: Text, *text: Text, yes: Text) -> None:
        confirm(self.stage, title, *text, yes=yes, act=partial(self._make, change))

    def _make(self, change: ChangePlayer) -> None:
        """The home menu hears the answer too, and takes up the settings in it."""

        def list_again(_: object) -> None:
            self.stage.back_to(self)
            self.stage.back()
            open_players(self.stage)

        look_up(self.stage, change, list_again)
