"""Views and other values with their wording turned into words, so that tests can read them."""

from dataclasses import fields, is_dataclass, replace

from referee.text.language import ENGLISH
from referee.text.wording import Joined, Text


def in_words(value, language=ENGLISH):
    if isinstance(value, Text | Joined):
        return language.words(value)
    if isinstance(value, tuple | list):
        items = [in_words(item, language) for item in value]
        return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)
    if is_dataclass(value):
        parts = {f.name: in_words(getattr(value, f.name), language) for f in fields(value)}
        return replace(value, **parts)
    return value
