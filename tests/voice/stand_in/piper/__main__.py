"""Hums for each line, between silences, and notes what it read beside the model."""

import math
import os
import signal
import sys
import time
import wave
from array import array
from pathlib import Path

model, folder = (Path(sys.argv[sys.argv.index(flag) + 1]) for flag in ("--model", "--output-dir"))
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
if model.read_text() == "damaged":
    sys.exit("InvalidProtobuf: Protobuf parsing failed.")
hum = array("h", (round(9000 * math.sin(i / 8)) for i in range(2205))).tobytes()
for line in map(str.strip, sys.stdin):
    with model.with_name("read.txt").open("a") as notes:
        print(os.getpid(), os.nice(0), line, file=notes)
    if line == "Crash.":
        sys.exit("wave.Error: # channels not specified")
    if line == "Hang.":
        signal.pause()
    with wave.open(str(path := folder / f"{time.monotonic_ns()}.wav"), "wb") as wav:
        wav.setparams((1, 2, 22050, 0, "NONE", ""))
        wav.writeframes(bytes(8000) + hum * (line != "Hush.") + bytes(8000))
    print(f"INFO:__main__:Wrote {path}", file=sys.stderr, flush=True)
