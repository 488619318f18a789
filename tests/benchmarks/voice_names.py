"""Whether a name can be made out: `python -m tests.benchmarks.voice_names`.

The real engine renders "NAME first" in two clips, as for a ruling. Whisper writes down each one
alone, and is given no list of names.
"""

import argparse
import re
from contextlib import closing
from pathlib import Path

import numpy as np
from transformers import pipeline

from referee.cli import main as referee
from referee.messages.settings import Settings
from referee.text.language import ENGLISH
from referee.voice.engine import Engine
from referee.voice.folder import RATE, VoiceFolder
from referee.voice.texts import Texts

NAMES = """
    Ann Bob Emma Oliver Grandma Sam James Mary John Linda David Sarah Michael Emily Daniel
    Olivia Thomas Sophie Jack Lucy Ben Kate Max Zoe Harry Grace Noah Mia Dad Peter
""".split()  # noqa: SIM905
SAME_SOUNDS = {"anne": "ann", "zoey": "zoe", "sara": "sarah", "jon": "john", "cate": "kate"}
LISTENERS = "openai/whisper-base", "openai/whisper-small"
WHISPER_RATE = 16_000
SILENCE = np.zeros(RATE // 5)


def rulings(folder):
    """Each name's ruling, as Whisper takes it."""
    with closing(Engine(folder)) as engine:
        for name in NAMES:
            texts = Texts(ENGLISH, Settings()).of_name(name), "first."
            assert all(map(engine.render, texts))
            clips = (np.frombuffer(folder.samples(text), np.int16)[::2] / 32768 for text in texts)
            sound = np.concatenate([SILENCE, *clips, SILENCE])
            scale = WHISPER_RATE / RATE
            yield name, np.fft.irfft(np.fft.rfft(sound), round(len(sound) * scale)) * scale


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default="build/voice", help="where the voice is kept")
    data = parser.parse_args().data
    assert referee(["voice", "--data", str(data)]) == 0
    sounds = dict(rulings(VoiceFolder.standard(data)))
    for model in LISTENERS:
        listen, missed = pipeline("automatic-speech-recognition", model), []
        for name, sound in sounds.items():
            options = {"language": "en", "num_beams": 1, "max_new_tokens": 12}
            text = listen(sound, generate_kwargs=options)["text"]
            words = (SAME_SOUNDS.get(word, word) for word in re.findall(r"\w+", text.lower()))
            missed += [] if name.lower() in words else [f"{name} as {text.strip()!r}"]
        print(f"{model} wrote {len(NAMES) - len(missed)} of {len(NAMES)} names (target: 27)")
        print(*missed, sep="; ")


if __name__ == "__main__":
    main()
