"""One line of the report."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    OK = "ok"
    NOTE = "note"  # worth knowing, but the box works
    FAULT = "FAULT"


@dataclass(frozen=True, slots=True)
class Finding:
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
    """From a device's own message, which ends with its remedy."""
    text, _, remedy = str(message).partition(between)
    return fault(text, remedy)
