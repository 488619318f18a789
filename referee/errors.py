"""The one kind of error that a user is meant to read."""

from referee.text.language import english
from referee.text.wording import Wording


class RefereeError(Exception):
    """Bad input or a missing device. The message is one line: the place, the cause, the remedy.

    It prints in English. One that may reach the screen is raised with a `Text`.
    """

    def __init__(self, wording: Wording) -> None:
        super().__init__(english(wording))
        self.wording = wording


class OtherBoxError(RefereeError):
    """The data folder is in use by another box, or is a newer one's, so it must be left alone."""
