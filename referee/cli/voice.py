"""`referee voice`: fetches or installs a voice, and renders all that it says but for names."""

from argparse import Namespace

from referee.cli.data_folder import data_folder
from referee.cli.progress import Progress
from referee.config import load_config
from referee.errors import RefereeError
from referee.voice.fetch import fetch
from referee.voice.folder import VoiceFolder, engine_lack
from referee.voice.install import install, prepare

_RENDERING = "Rendering its phrases"


def run(arguments: Namespace) -> int:
    if arguments.config:
        load_config(arguments.config)  # nothing in it matters here, but a bad file is still bad
    if lack := engine_lack():
        raise RefereeError(lack)
    data = data_folder(arguments)
    standard = VoiceFolder.standard(data)
    try:
        if arguments.model:
            _report(install(data, arguments.model, Progress(_RENDERING).show))
            return 0
        fetch(standard, Progress("Fetching the voice").show)
    except OSError as error:
        raise RefereeError(f"{standard.path}: cannot be written ({error.strerror})") from None
    for folder in standard, *VoiceFolder.installed(data):
        prepare(folder, Progress(_RENDERING).show)
        _report(folder)
    return 0


def _report(folder: VoiceFolder) -> None:
    which = f" for {folder.code}" if folder.code else ""
    print(f"The voice{which} is ready, in {folder.path}")
