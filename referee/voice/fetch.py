"""Fetches the voice's model. This is the only code that uses the network."""

from collections.abc import Callable, Iterator
from hashlib import file_digest, sha256
from http.client import HTTPException
from pathlib import Path
from typing import Final, NamedTuple
from urllib.request import urlopen

from referee.errors import RefereeError
from referee.voice.folder import MODEL, VoiceFolder

_PATIENCE_S: Final = 60
_BLOCK: Final = 1 << 18


class Download(NamedTuple):
    """One of the model's files."""

    name: str
    size: int
    sha256: str


# A commit, because the files on a branch could be edited, and would then never match their sums.
_REVISION: Final = "787e2bde51f316fdd6727dbe37b765f37c766413"
HOME = f"https://huggingface.co/rhasspy/piper-voices/resolve/{_REVISION}/en/en_US/john/medium"
# The model comes last, so that a folder which has it has both.
DOWNLOADS = (
    Download(
        f"{MODEL}.onnx.json",
        4965,
        "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a",
    ),
    Download(
        f"{MODEL}.onnx",
        63_531_379,
        "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988",
    ),
)


def fetch(folder: VoiceFolder, progress: Callable[[int, int], None]) -> None:
    """Fetch whatever is missing or damaged. `progress` is given the bytes so far, and in all."""
    wanted = [each for each in DOWNLOADS if not _is_whole(folder.path / each.name, each)]
    done, total = 0, sum(each.size for each in wanted)

    def counted(download: Download) -> Iterator[bytes]:
        nonlocal done
        for block in _blocks(download):
            done += len(block)
            progress(done, total)
            yield block

    folder.make()
    for each in wanted:
        folder.keep(folder.path / each.name, counted(each))


def _is_whole(path: Path, download: Download) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest() == download.sha256


def _blocks(download: Download) -> Iterator[bytes]:
    url, digest = f"{HOME}/{download.name}", sha256()
    try:
        with urlopen(url, timeout=_PATIENCE_S) as response:
            while block := response.read(_BLOCK):
                digest.update(block)
                yield block
    except (OSError, HTTPException) as error:
        why = getattr(error, "reason", error)
        raise RefereeError(f"{url}: {why}; check the network, and try again") from None
    if digest.hexdigest() != download.sha256:
        raise RefereeError(f"{url}: what arrived is not the voice; try again")
