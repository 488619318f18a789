"""SQLite's write-ahead log, read by hand, because SQLite drops a damaged one without a word.

The layout is in section 4 of https://sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Iterator
from typing import Final

PAGE: Final = 4096

_HEADER: Final = struct.Struct(">I12x8s2I")  # magic, salt, checksum
_FRAME: Final = struct.Struct(">II8s2I")  # page number, pages after a commit, salt, checksum
HEADER_SIZE: Final = _HEADER.size
_MAGIC: Final = {0x377F0682: "<", 0x377F0683: ">"}  # the byte order of the checksums

_Checksum = tuple[int, ...]


def has_sound_header(log: bytes) -> bool:
    magic, _, *stored = _HEADER.unpack_from(log)
    return magic in _MAGIC and _checksum(log[:24], (0, 0), _MAGIC[magic]) == tuple(stored)


def committed_pages(log: bytes) -> dict[int, bytes]:
    """The latest copy of each page, by its number, passing over any frames that are damaged."""
    frames = list(_frames(log)) if len(log) > HEADER_SIZE else []
    if not frames:
        return {}
    # Frames with another salt are left over from before the last checkpoint.
    sound_salts = (salt for _, _, salt, _, sound in frames if sound)
    trusted = has_sound_header(log)
    ours = _HEADER.unpack_from(log)[1] if trusted else next(sound_salts, frames[0][2])
    committed: dict[int, bytes] = {}
    pending: dict[int, bytes] = {}
    for number, commits, salt, page, sound in frames:
        # Each checksum builds on the one before, so the frame after a damaged one has no proof.
        if salt == ours and (sound or not trusted):
            pending[number] = page
            if commits:
                committed |= pending
        trusted = sound
    return committed


def _frames(log: bytes) -> Iterator[tuple[int, int, bytes, bytes, bool]]:
    magic, _, *before = _HEADER.unpack_from(log)
    order, size = _MAGIC.get(magic, "="), _FRAME.size + PAGE
    for at in range(HEADER_SIZE, len(log) - size + 1, size):
        number, commits, salt, *stored = _FRAME.unpack_from(log, at)
        page = log[at + _FRAME.size : at + size]
        sound = _checksum(log[at : at + 8] + page, tuple(before), order) == tuple(stored)
        yield number, commits, salt, page, sound and number > 0
        before = stored


def _checksum(content: bytes, before: _Checksum, order: str) -> _Checksum:
    first, second = before
    for one, other in struct.iter_unpack(f"{order}II", content):
        first = (first + one + second) & 0xFFFFFFFF
        second = (second + other + first) & 0xFFFFFFFF
    return first, second
