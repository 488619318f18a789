"""The ways to make a finding. Its wording is `Text`, so that a report can leave out any names."""

from referee.messages.check import Finding, Verdict
from referee.text.wording import Wording


def ok(text: Wording) -> Finding:
    return Finding(Verdict.OK, text)


def note(text: Wording) -> Finding:
    return Finding(Verdict.NOTE, text)


def fault(text: Wording, remedy: Wording) -> Finding:
    return Finding(Verdict.FAULT, text, remedy)


def fault_in(message: Wording, between: str = "; ") -> Finding:
    """A fault made from a device's own message, which ends with its remedy."""
    return Finding(Verdict.FAULT, message, between=between)
