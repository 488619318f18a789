"""Whether the box can speak."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from referee.check.finding import Finding, fault, fault_in, note, ok
from referee.errors import RefereeError
from referee.voice.engine import Engine
from referee.voice.folder import MODEL, VoiceFolder
from referee.voice.texts import PHRASEBOOK


def check_voice(data: Path) -> Iterator[Finding]:
    """Has the engine really say something. A box with no voice still works, so that is a note."""
    folder = VoiceFolder(data)
    if lack := folder.lack:
        yield note(f"the box will not speak: {lack}")
        return
    try:
        with closing(Engine(folder)) as engine:
            spoke = engine.render(PHRASEBOOK[0])
    except RefereeError as error:
        yield fault_in(error)
        return
    if not spoke:
        yield fault("Piper runs, but says nothing", "run `referee voice`")
    elif missing := folder.unrendered(PHRASEBOOK):
        yield note(f"Piper speaks, but {len(missing)} phrases are not ready; run `referee voice`")
    else:
        yield ok(f"Piper speaks, as {MODEL}")
