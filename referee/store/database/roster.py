"""Who each seat counts for, after renames, merges and removals.

A seat holds the key of its player, which never changes: it is their first name, case-folded, so two
boxes agree on it. Only a player who has been changed has a row. No game is touched, and so every
change can be taken back.
"""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from referee.rules.players import name_key
from referee.store.database.game_rows import Row


class Player(NamedTuple):
    """What has been done to one player. Of two rows with one key, the greater is the later."""

    key: str
    changed: int  # a date in milliseconds, but always after every change that was known before it
    name: str
    merged_into: str = ""  # a key
    removed: int = 0


class Roster:
    """The changed players, by key. Any who end up with the same name count as one."""

    def __init__(self, *tables: Iterable[Row]) -> None:
        """Given more than one table of rows, it takes the latest change to each player."""
        found = (Player(*(row[name] for name in Player._fields)) for t in tables for row in t)
        self.players = {player.key: player for player in sorted(found)}

    @property
    def rows(self) -> list[Row]:
        """The rows to store, each with the answer that the view `seats_now` needs."""
        names = {key: self.name_now(key, player.name) for key, player in self.players.items()}
        return [
            self.players[key]._asdict() | {"player": name, "player_key": name and name_key(name)}
            for key, name in sorted(names.items())
        ]

    def name_now(self, key: str, name: str) -> str | None:
        """The present name of whoever had this key and name. None if they have been removed."""
        if key not in self.players:
            return name
        player = self.end_of(key)
        return None if player.removed else player.name

    def end_of(self, key: str) -> Player:
        """The player that a key's merges lead to. Two boxes may have merged in a circle."""
        passed: list[str] = []
        while key not in passed:
            passed.append(key)
            if (into := self.players[key].merged_into) not in self.players:
                return self.players[key]
            key = into
        return self.players[min(passed[passed.index(key) :])]

    def keys_named(self, name: str) -> list[str]:
        """The keys of those who go by this name now. A name that was given up starts a new one."""
        key = name_key(name)
        ends = {self.end_of(each) for each in self.players}
        keys = sorted(end.key for end in ends if not end.removed and name_key(end.name) == key)
        if key not in self.players:
            return [*keys, key]
        unused = (new for number in count(2) if (new := f"{key}\t{number}") not in self.players)
        return keys or [next(unused)]

    def identity(self, key: str) -> str:
        """What the seats of one player have in common, even if that player has been removed."""
        if key not in self.players:
            return key
        end = self.end_of(key)
        return f"{name_key(end.name)}\t{end.changed}" if end.removed else name_key(end.name)

    def follow(self, name: str, earlier: "Roster") -> str | None:
        """The present name of whoever had this name in an earlier roster."""
        return self.name_now(earlier.keys_named(name)[0], name)
