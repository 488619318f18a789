"""One line of what `referee check` prints."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    """Whether a finding is good, worth knowing, or a fault."""

    OK = "ok"
    NOTE = "note"  # worth knowing, but the box works
    FAULT = "FAULT"


@dataclass(frozen=True, slots=True)
class Finding:
    """The result of one check, with its remedy if it needs one."""

    verdict: Verdict
    text: str
    remedy: str = ""


def ok(text: str) -> Finding:
    return Finding(Verdict.OK, text)


def note(text: str) -> Finding:
    return Finding(Verdict.NOTE, text)


def fault(text: str, remedy: str) -> Finding:
    return Finding(Verdict.FAULT, text, remedy)


def fault_in(message: object, between: str = "; ") -> Finding:
    """A fault made from a device's own message, which ends with its remedy."""
    text, _, remedy = str(message).partition(between)
    return fault(text, remedy)
