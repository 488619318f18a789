"""The machine's own account of itself, in /proc, /sys, /dev and /boot."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from referee.check.finding import fault
from referee.messages.check import Finding
from referee.runtime.safe_fields import Safe
from referee.text.wording import Text


@dataclass(frozen=True)
class Machine:
    """The system files of the machine that is being checked."""

    root: Path
    environment: Mapping[str, str]
    python: str = sys.executable

    def read(self, path: str | Path) -> str:
        """A file's text, or nothing if it cannot be had."""
        try:
            return (self.root / path).read_text(encoding="utf-8-sig", errors="replace")
        except OSError:
            return ""

    def find(self, pattern: str) -> list[Path]:
        return sorted(self.root.glob(pattern))

    @property
    def pi(self) -> str | None:
        """The machine's model, if it is a Raspberry Pi."""
        model = self.read("proc/device-tree/model").strip("\0\n")
        return model if model.startswith("Raspberry Pi") else None

    @property
    def has_a_desktop(self) -> bool:
        return sys.platform != "linux" or any(
            map(self.environment.get, ("DISPLAY", "WAYLAND_DISPLAY"))
        )

    @property
    def kernel_options(self) -> list[str]:
        return self.read("proc/cmdline").split()

    @property
    def box_is_running(self) -> bool:
        for path in self.find("proc/[0-9]*"):
            words = self.read(path / "cmdline").split("\0")
            script = any(Path(word).name == "referee" for word in words[:2])
            only_looking = "check" in words or "report" in words
            if (script or words[1:3] == ["-m", "referee"]) and not only_looking:
                return True
        return False

    def forbidden(self, devices: Iterable[Path], group: str) -> Iterator[Finding]:
        """A fault if this user may not use all of these devices."""
        for device in devices:
            if not os.access(device, os.R_OK | os.W_OK):
                yield fault(
                    Text("{path}: no permission", path=f"/{device.relative_to(self.root)}"),
                    Text(
                        "run `sudo usermod -aG {group} $USER`, then log in again", group=Safe(group)
                    ),
                )
                return
