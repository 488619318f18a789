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
from referee.voice.texts import PHRASEBOOK


def check_voice(data: Path) -> Iterator[Finding]:
    """Has the engine really say something. A box with no voice still works, so that is a note."""
    folder = VoiceFolder(data)
    if lack := folder.lack:
        yield note(Text("the box will not speak: {lack}", lack=lack))
        return
    try:
        with closing(Engine(folder)) as engine:
            spoke = engine.render(PHRASEBOOK[0])
    except RefereeError as error:
        yield fault_in(error.wording)
        return
    if not spoke:
        yield fault(Text("Piper runs, but says nothing"), Text("run `referee voice`"))
    elif missing := folder.unrendered(PHRASEBOOK):
        yield note(
            Text(
                "Piper speaks, but {count} phrases are not ready; run `referee voice`",
                count=len(missing),
            )
        )
    else:
        yield ok(Text("Piper speaks, as {model}", model=Safe(MODEL)))
