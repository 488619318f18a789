"""Reads a user's text file, however their editor saved it."""

from pathlib import Path

import webencodings

from referee.errors import RefereeError

_NOT_TEXT = "this is not UTF-8 text; save the file as UTF-8"


def read_text(path: Path, what: str, most_bytes: int) -> str:
    """The text of a file in UTF-8, with or without a BOM, or in UTF-16 with one.

    Bytes that are not UTF-8 come through as lone surrogates, so that their line can be named.
    """
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
        if len(content) > most_bytes:
            raise RefereeError(f"{path}: far too big for a {what}; check the file's name")
        return webencodings.decode(content, "utf-8", "surrogateescape")[0]
    except UnicodeError:
        raise RefereeError(f"{path}: {_NOT_TEXT}") from None
    except OSError as error:
        raise RefereeError(
            f"{path}: cannot be read ({error.strerror}); check the name and its permissions"
        ) from None


def size_in_bytes(line: str) -> int:
    try:
        return len(line.encode())
    except UnicodeEncodeError:
        raise RefereeError(_NOT_TEXT) from None
