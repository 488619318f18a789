"""Installs a Piper voice from a file, for the language that the voice itself names."""

import json
import shutil
from collections.abc import Callable
from contextlib import closing
from hashlib import file_digest
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.errors import RefereeError
from referee.text.installed import find_language
from referee.voice.engine import BrokenVoiceError, Engine
from referee.voice.folder import VoiceFolder
from referee.voice.texts import phrasebook

_Progress = Callable[[int, int], None]  # it is given how many are done, and of how many


def prepare(folder: VoiceFolder, progress: _Progress) -> None:
    """Render whatever the voice's phrasebook lacks."""
    book = phrasebook(folder.language)
    texts = folder.unrendered(book)
    with closing(Engine(folder)) as engine:
        for done, text in enumerate(texts or book[:1], 1):  # one shows that it still works
            if not engine.render(text):
                raise RefereeError(f"Piper could not say {text!r}; try again")
            if texts:
                progress(done, len(texts))


def install(data: Path, model: Path, progress: _Progress) -> VoiceFolder:
    """Copy a voice in, and prepare it. Only then does it replace that language's last one."""
    if model.suffix.lower() == ".json":
        model = model.with_suffix("")
    config = model.with_name(f"{model.name}.json")
    name, code = _name_of(model), _language_of(config)
    (voices := VoiceFolder.standard(data)).make()
    with TemporaryDirectory(prefix=".new-", dir=voices.path, ignore_cleanup_errors=True) as scratch:
        shutil.copymode(voices.path, scratch)
        (new := VoiceFolder(Path(scratch, code, name), code)).make()
        shutil.copyfile(config, f"{new.model}.json")
        shutil.copyfile(model, new.model)
        try:
            prepare(new, progress)
        except BrokenVoiceError:
            raise RefereeError(f"{model}: Piper cannot load this voice; fetch it again") from None
        if (place := voices.path / code).exists():
            place.rename(Path(scratch, "old"))
        new.path.rename(place)
    return VoiceFolder(place / name, code)


def _name_of(model: Path) -> str:
    """A name that only this model has, so that no clip is ever taken for another voice's."""
    try:
        with model.open("rb") as file:
            return f"{file_digest(file, 'sha256').hexdigest()[:12]}.onnx"
    except OSError as error:
        raise RefereeError(f"{model}: cannot be read ({error.strerror})") from None


def _language_of(config: Path) -> str:
    """The code of the box's language that a voice with this configuration speaks."""
    remedy = "a Piper voice is a .onnx file, with its .onnx.json file beside it"
    try:
        described = json.loads(config.read_text(encoding="utf-8"))
        spoken = str(described.get("language", {}).get("code") or described["espeak"]["voice"])
    except OSError as error:
        raise RefereeError(f"{config}: cannot be read ({error.strerror}); {remedy}") from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise RefereeError(f"{config}: does not describe a voice; {remedy}") from None
    if code := find_language(spoken):
        return code
    raise RefereeError(f"{config}: the box has no wording in {spoken!r}; add that language first")
