"""Whether the box can speak."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from referee.check.finding import fault, fault_in, note, ok
from referee.errors import RefereeError
from referee.messages.check import Finding
from referee.runtime.safe_fields import Safe
from referee.text.wording import Text
from referee.voice.engine import Engine
from referee.voice.folder import MODEL, VoiceFolder
from referee.voice.texts import phrasebook


def check_voice(data: Path) -> Iterator[Finding]:
    """Has each voice really say something. A box with no voice still works, so that is a note."""
    standard, installed = VoiceFolder.standard(data), VoiceFolder.installed(data)
    for folder in installed if installed and standard.lack else (standard, *installed):
        yield from _check(folder)


def _check(folder: VoiceFolder) -> Iterator[Finding]:
    if lack := folder.lack:
        yield note(Text("the box will not speak: {lack}", lack=lack))
        return
    book = phrasebook(folder.language)
    try:
        with closing(Engine(folder)) as engine:
            spoke = engine.render(book[0])
    except RefereeError as error:
        yield fault_in(error.wording)
        return
    if not spoke:
        yield fault(Text("Piper runs, but says nothing"), Text("run `referee voice`"))
    elif missing := folder.unrendered(book):
        yield note(
            Text(
                "Piper speaks, but {count} phrases are not ready; run `referee voice`",
                count=len(missing),
            )
        )
    else:
        yield ok(Text("Piper speaks, as {model}", model=Safe(folder.code or MODEL)))
