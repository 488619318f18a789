"""The one kind of error that a user is meant to read."""


class RefereeError(Exception):
    """Bad input or a missing device. The message is one line: the place, the cause, the remedy."""
