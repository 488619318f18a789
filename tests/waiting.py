"""The one way for a test to wait: on the very condition, however busy the machine is."""

import os
import select
import time
from pathlib import Path

# Only a test that is going to fail waits this long. It is also the timeout for joins and children.
PATIENCE_S = int(os.environ.get("PATIENCE_S", "300"))
LOOK_S = 0.002


def until(done, explain=lambda: "it never happened"):
    """Call `done` until it gives something true, and give that."""
    give_up_s = time.monotonic() + PATIENCE_S
    while not (result := done()):
        assert time.monotonic() < give_up_s, explain()
        time.sleep(LOOK_S)
    return result


def is_frozen(pid):
    return "State:\tT" in Path(f"/proc/{pid}/status").read_text()


def until_readable(file):
    assert select.select([file], [], [], PATIENCE_S)[0], "nothing came"


def is_readable(file):
    return bool(select.select([file], [], [], 0)[0])
