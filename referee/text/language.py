"""A language, which turns wording into words."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from string import Formatter
from typing import Final

from referee.text.wording import Joined, LanguageName, Text, When, Wording

_PARSER: Final = Formatter()
# A seat with no name is stored under one name in every language, and is translated when shown.
_SEAT_NAMES: Final = {"Player": Text("Player {number}"), "Computer": Text("Computer {number}")}
_NAMELESS_SEAT: Final = re.compile(r"(Player|Computer) ([1-9][0-9]?)")


@dataclass(frozen=True, eq=False)
class Language:
    """One language's translations and its rules for numbers and dates. Gaps are left in English."""

    code: str = "en"
    # The forms of each translation, by its context and its English template.
    translations: Mapping[tuple[str | None, str], Sequence[str]] = field(default_factory=dict)
    plural_form: Callable[[float], int] = lambda count: count != 1
    decimal_point: str = "."

    def words(self, wording: Wording) -> str:
        if isinstance(wording, str) and not self.translations:
            return wording
        return "".join(map(str, self.pieces(wording)))

    def pieces(self, wording: Hashable) -> Iterator[Hashable]:
        """The words in order, as runs of text between values. A value keeps its type."""
        if isinstance(wording, Joined):
            for place, part in enumerate(wording.parts):
                if place:
                    yield wording.separator
                yield from self.pieces(part)
        elif isinstance(wording, LanguageName):
            yield _own_name(wording.template)
        elif isinstance(wording, When):
            yield _date(wording.template, self.code)
        elif isinstance(wording, Text):
            values = dict(wording.values)
            for run, name, style, _ in _PARSER.parse(self.template(wording)):
                if run:
                    yield run
                if name is not None:
                    yield from self._value(values[name], style or "")
        elif type(wording) is str and (seat := _NAMELESS_SEAT.fullmatch(wording)):
            yield self.words(_SEAT_NAMES[seat[1]].given(number=int(seat[2])))
        else:
            yield wording

    def template(self, text: Text) -> str:
        """The text's template in this language, in the form that its count calls for."""
        in_english, form = text.template, 0
        if text.plural is not None:
            count = dict(text.values)["count"]
            assert isinstance(count, int | float)
            in_english, form = text.template if count == 1 else text.plural, self.plural_form(count)
        forms = self.translations.get((text.context, text.template), ())
        return forms[form] if form < len(forms) and forms[form] else in_english

    def _value(self, value: Hashable, style: str) -> Iterator[Hashable]:
        if style or isinstance(value, float):
            yield format(value, style or ".10g").replace(".", self.decimal_point)
        else:
            yield from self.pieces(value)


def _own_name(code: str) -> str:
    from babel import Locale, localedata  # slow to import, and seldom needed

    name = Locale.parse(code).display_name if localedata.exists(code) else None
    return name[0].title() + name[1:] if name else code


def _date(iso: str, code: str) -> str:
    from babel import UnknownLocaleError, dates  # slow to import, and seldom needed

    locale = "en_GB" if code == "en" else code
    try:
        moment = datetime.fromisoformat(iso)
        day = dates.format_skeleton("yMMMd", moment, locale=locale)
    except (ValueError, UnknownLocaleError):  # a stored date can be damaged
        return iso
    return f"{day}, {dates.format_time(moment, 'short', locale=locale)}" if " " in iso else day


ENGLISH: Final = Language()


def english(wording: Wording) -> str:
    """The words for the log, the commands and the store, which are always in English."""
    return ENGLISH.words(wording)
