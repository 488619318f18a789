"""Reads a language from a `.po` file.

Babel is slow to import, so import this only when a language other than English is wanted.
"""

import gettext
from collections.abc import Callable, Sequence
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import get_decimal_symbol

from referee.errors import RefereeError
from referee.text.language import Language


def load_language(path: Path, code: str) -> Language:
    """The language in a file. Its code, such as `es`, gives its numbers and dates.

    An entry or a plural form that is empty, or is marked as fuzzy, stays in English.
    """
    catalog = read_catalog(path, code)
    try:
        translations = {
            (message.context, forms_of(message.id)[0]): _checked_forms(message)
            for message in catalog
            if message.id and not message.fuzzy and any(forms_of(message.string))
        }
        plural_form = _plural_rule(catalog)
    except ValueError as error:
        raise RefereeError(f"{path}: {error}") from None
    decimal_point = get_decimal_symbol(catalog.locale) if catalog.locale else "."
    return Language(code, translations, plural_form, decimal_point)


def read_catalog(path: Path, code: str) -> Catalog:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return read_po(file, locale=code, abort_invalid=True)
    except OSError as error:
        raise RefereeError(f"{path}: cannot be read ({error.strerror})") from None
    except (PoFileError, ValueError) as error:
        raise RefereeError(f"{path}: {error}") from None


def placeholders(template: str) -> set[tuple[str, str]]:
    """The name and the format of each value in a template."""
    return {
        (name, style or "") for _, name, style, _ in Formatter().parse(template) if name is not None
    }


def forms_of(text: str | Sequence[str] | None) -> tuple[str, ...]:
    """An entry's one form, or each of its plural forms."""
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def _checked_forms(message: Message) -> tuple[str, ...]:
    """The translation's forms, which may use only the values that the English has."""
    english, forms = forms_of(message.id), forms_of(message.string)
    known = set().union(*map(placeholders, english))
    known |= {(name, "") for name, _ in known}  # English groups thousands, and others need not
    if message.pluralizable:
        known.add(("count", ""))
    for form in forms:
        try:
            fits = placeholders(form) <= known
        except ValueError:  # a brace is unmatched
            fits = False
        if not fits:
            raise ValueError(f"the braces in {form!r} must be as they are in {english[-1]!r}")
    return forms


def _plural_rule(catalog: Catalog) -> Callable[[float], int]:
    """The file's rule for which form a count takes, or else Babel's for the language."""
    whole_form = gettext.c2py(catalog.plural_expr)
    locale = catalog.locale

    def form(count: float) -> int:
        if count == int(count):
            return whole_form(int(count))
        # gettext has no rule for fractions. Unicode's rules say whether one goes with 1 or with 2.
        return whole_form(1 if locale and locale.plural_form(count) == "one" else 2)

    return form
