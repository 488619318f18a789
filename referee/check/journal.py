"""What the system's journal adds to the fault log: how systemd saw each run end."""

import json
import subprocess
from collections.abc import Iterator
from itertools import groupby
from typing import Any, Final

from referee.check.machine import Machine

_ENTRIES: Final = 5000
_PATIENCE_S: Final = 120
_STARTED: Final = "39f53479d3a045ac8e11786248231fbf"  # systemd's ID for that message
_RESULTS: Final = (
    *("exit-code", "signal", "core-dump", "watchdog", "timeout", "oom-kill"),
    *("resources", "protocol", "start-limit-hit"),
)
_EXITS: Final = {
    "exited": "exited with status",
    "killed": "was killed by signal",
    "dumped": "crashed with signal",
}


def journal_lines(machine: Machine) -> Iterator[str]:
    """Only systemd's own coded fields are read, and never an entry's message."""
    command = [str(machine.root / "usr/bin/journalctl"), "--unit=referee", "--output=json"]
    try:
        said = subprocess.run(
            [*command, f"--lines={_ENTRIES}"], capture_output=True, timeout=_PATIENCE_S
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        yield "There is no journal here."
        return
    entries = (json.loads(line) for line in said.splitlines() if line.startswith(b"{"))
    boots = [list(boot) for _, boot in groupby(entries, lambda entry: entry.get("_BOOT_ID"))]
    if not boots:
        yield "It is empty, or only the group adm may read it."
    for number, boot in enumerate(boots, 1):  # with no clock battery, dates would mislead
        yield f"-- Boot {number} of {len(boots)}, in seconds since switching on --"
        for entry in boot:
            if event := _event(entry):
                yield f"{int(entry.get('__MONOTONIC_TIMESTAMP', 0)) / 1e6:10.3f}  {event}"


def _event(entry: dict[str, Any]) -> str | None:
    code, status = str(entry.get("EXIT_CODE")), str(entry.get("EXIT_STATUS"))
    if entry.get("MESSAGE_ID") == _STARTED:
        return "The service started"
    if code in _EXITS and status.isdecimal():
        return f"The service {_EXITS[code]} {int(status)}"
    if (result := entry.get("UNIT_RESULT")) in _RESULTS:
        return f"The service failed: {result}"
    return None
