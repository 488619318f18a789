"""Tries a new version before the installer switches to it: `python trial.py CONFIGURATION`.

Each step is a process of its own, because a wheel that does not suit this Pi crashes outright.
"""

import os
import signal
import subprocess
import sys
import tempfile
from importlib.resources import files
from importlib.util import find_spec

# What a game loads only once it meets the hardware.
_FOR_THE_PINS = ("gpiod", "lgpio", "serial")
_FOR_THE_CAMERA = ("cv2", "onnxruntime", "picamera2")


def _try(what: str, *arguments: str) -> None:
    unseen = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with tempfile.TemporaryDirectory() as scratch:  # lgpio writes where it is imported
        ran = subprocess.run(
            [sys.executable, *arguments], cwd=scratch, env=unseen, capture_output=True, text=True
        )
    if ran.returncode < 0:
        sys.exit(f"{ran.stderr}{what} crashed: {signal.strsignal(-ran.returncode)}")
    if ran.returncode or "Traceback" in ran.stderr:  # a game outlives the bugs of its parts
        sys.exit(f"{ran.stderr}{what} failed")
    print(what, "works", flush=True)


def main(configuration: str) -> None:
    referee = "-m", "referee", "--config", configuration
    # picamera2 may be on the machine for something else, and is no use without the rest.
    camera = bool(find_spec("onnxruntime") and find_spec("cv2"))
    for library in _FOR_THE_PINS + (_FOR_THE_CAMERA if camera else ()):
        if find_spec(library):
            _try(library, "-c", f"import {library}")
    if find_spec("piper"):
        _try("the speech engine", "-m", "piper", "--help")
    if camera:
        picture = files("referee") / "screen/assets/KH.png"
        _try("reading a picture", *referee, "scan", "--camera", str(picture))
    _try("drawing", "-m", "referee.screen.process.trial_picture")
    _try("a game", *referee, "demo", "--seed", "1", "--speed", "1000")


if __name__ == "__main__":
    main(*sys.argv[1:])
