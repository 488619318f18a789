"""A made-up language with no Latin letter in it, so that any English stands out."""

import re
import string
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages.pofile import write_po

from referee.text.catalogue import load_language
from referee.text.templates import extract_templates

_CYRILLIC = "абцдефгхижклмнопяюстувшщыз"
_LETTERS = str.maketrans(string.ascii_letters, _CYRILLIC + _CYRILLIC.upper())


def disguised(text):
    return text.translate(_LETTERS)


def _translated(template):
    pieces = re.split(r"(\{.*?\})", template)
    return "".join(piece if piece.startswith("{") else disguised(piece) for piece in pieces)


@cache
def made_up_language():
    """It is made as a real one is: the templates are extracted, translated, and read back."""
    catalog = extract_templates()
    for message in catalog:
        if message.pluralizable:
            message.string = tuple(map(_translated, message.id))
        elif message.id:
            message.string = _translated(message.id)
    with TemporaryDirectory() as folder:
        with (path := Path(folder, "xx.po")).open("wb") as file:
            write_po(file, catalog)
        return load_language(path, "xx")
