"""What `referee check` finds, as the command, the report and Set-up all get it."""

from dataclasses import dataclass
from enum import StrEnum

from referee.text.language import english
from referee.text.wording import Wording


class Verdict(StrEnum):
    """Whether a finding is good, worth knowing, or a fault."""

    OK = "ok"
    NOTE = "note"  # worth knowing, but the box works
    FAULT = "FAULT"


@dataclass(frozen=True, slots=True)
class Finding:
    """The result of one check, and what to do about it."""

    verdict: Verdict
    says: Wording
    advice: Wording = ""
    between: str = ""  # if `says` is a device's own message, what comes before its remedy

    @property
    def text(self) -> str:
        return self._in_english[0]

    @property
    def remedy(self) -> str:
        return self._in_english[1]

    @property
    def _in_english(self) -> tuple[str, str]:
        if self.between:
            text, _, remedy = english(self.says).partition(self.between)
            return text, remedy
        return english(self.says), english(self.advice)
