"""`referee voice`: fetches the voice, and renders all that the box says but for names."""

from argparse import Namespace
from contextlib import closing

from referee.cli.progress import Progress
from referee.cli.stored import data_folder
from referee.config import load_config
from referee.errors import RefereeError
from referee.voice.engine import Engine
from referee.voice.fetch import fetch
from referee.voice.folder import VoiceFolder, engine_lack
from referee.voice.texts import PHRASEBOOK


def run(arguments: Namespace) -> int:
    if arguments.config:
        load_config(arguments.config)  # nothing in it matters here, but a bad file is still bad
    if lack := engine_lack():
        raise RefereeError(lack)
    folder = VoiceFolder(data_folder(arguments))
    try:
        fetch(folder, Progress("Fetching the voice").show)
        texts, progress = folder.unrendered(PHRASEBOOK), Progress("Rendering its phrases")
    except OSError as error:
        raise RefereeError(f"{folder.path}: cannot be written ({error.strerror})") from None
    with closing(Engine(folder)) as engine:
        for done, text in enumerate(texts or PHRASEBOOK[:1], 1):  # one shows that it still works
            if not engine.render(text):
                raise RefereeError(f"Piper could not say {text!r}; try again")
            if texts:
                progress.show(done, len(texts))
    print(f"The voice is ready, in {folder.path}")
    return 0
