"""Opens a user's text file however their editor saved it."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from referee._errors import RefereeError


@contextmanager
def reading(path: Path) -> Iterator[io.TextIOWrapper]:
    """UTF-8 with or without a BOM, or UTF-16 with one, and any line endings.

    Bytes that are not text come through as lone surrogates, so that the reader can name their line.
    """
    try:
        with path.open("rb") as file:
            wide = file.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
            encoding, errors = ("utf-16", "replace") if wide else ("utf-8-sig", "surrogateescape")
            with io.TextIOWrapper(file, encoding, errors) as text:
                yield text
    except OSError as error:
        raise RefereeError(
            f"{path}: cannot be read ({error.strerror}); check the name and its permissions"
        ) from None


def size_in_bytes(line: str) -> int:
    try:
        return len(line.encode())
    except UnicodeEncodeError:
        raise RefereeError("this is not UTF-8 text; save the file as UTF-8") from None
