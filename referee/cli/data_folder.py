"""Where a command finds the stored games."""

from argparse import Namespace
from pathlib import Path

import platformdirs


def data_folder(arguments: Namespace) -> Path:
    folder: Path = arguments.data or platformdirs.user_data_path("referee")
    return folder
