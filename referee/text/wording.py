"""Wording as data: a template and its values, which only the screen and the voice turn into words.

    Text("{name} takes the pile", name=player.name)
    Plural("{name} pays {count} card", "{name} pays {count} cards", cards, name=player.name)
    Term("a card's suit", "hearts")

Babel finds the templates by these three names, so write each as a literal, and as a whole sentence
or label. A value is a name, a number, or wording that stands by itself, such as a measured time.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import NoReturn, TypeAlias


@dataclass(frozen=True, slots=True, init=False)
class Text:
    """A sentence or a label in English, with the values of its `{placeholders}`."""

    template: str
    values: tuple[tuple[str, Hashable], ...]
    plural: str | None  # the template for any `count` but one
    context: str | None

    def __init__(self, template: str, /, **values: Hashable) -> None:
        self._fill(template, values)

    def given(self, **values: Hashable) -> "Text":
        """The same template with these values too, for one that is declared in a table."""
        text = object.__new__(type(self))
        text._fill(self.template, dict(self.values) | values, self.plural, self.context)
        return text

    def __str__(self) -> NoReturn:
        raise TypeError(f"{self!r} has no language yet; pass it as a value, or call english()")

    def _fill(
        self,
        template: str,
        values: dict[str, Hashable],
        plural: str | None = None,
        context: str | None = None,
    ) -> None:
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "values", tuple(values.items()))
        object.__setattr__(self, "plural", plural)
        object.__setattr__(self, "context", context)


class Plural(Text):
    """A text whose form depends on its `{count}`."""

    __slots__ = ()

    def __init__(self, one: str, many: str, count: float = 0, /, **values: Hashable) -> None:
        self._fill(one, {"count": count, **values}, plural=many)


class Term(Text):
    """A text that is too short to translate without its context, which only translators see."""

    __slots__ = ()

    def __init__(self, context: str, template: str, /, **values: Hashable) -> None:
        self._fill(template, values, context=context)


class LanguageName(Text):
    """What a language calls itself, such as "Español", whichever language is in use."""

    __slots__ = ()

    def __init__(self, code: str) -> None:
        self._fill(code, {})


class When(Text):
    """A day such as "2026-03-02", or a time such as "2026-03-02 19:30", in the language's form."""

    __slots__ = ()

    def __init__(self, iso: str) -> None:
        self._fill(iso, {})


@dataclass(frozen=True, slots=True)
class Joined:
    """Pieces of wording that each stand alone, side by side. Make one with `joined`."""

    separator: str
    parts: "tuple[Wording, ...]"

    def __str__(self) -> NoReturn:
        raise TypeError(f"{self!r} has no language yet; pass it as a value, or call english()")


# A plain string is shown as it is, in every language: a name, a figure or a key.
Wording: TypeAlias = Text | Joined | str


def joined(separator: str, parts: Iterable[Wording]) -> Wording:
    """The parts that are not empty, with punctuation between them."""
    kept = tuple(filter(None, parts))
    return Joined(separator, kept) if kept[1:] else kept[0] if kept else ""


def listed(items: Iterable[Wording]) -> Wording:
    """One or more items as a list in a sentence: "Ann, Bob and Cy"."""
    *others, last = items
    return Text("{others} and {last}", others=joined(", ", others), last=last) if others else last
