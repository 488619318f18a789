"""Tells the model about the deck, and teaches it the odd cards that are shown in set-up."""

from referee.errors import RefereeError
from referee.rules.cards import Rank
from referee.text.wording import Text, Wording
from referee.vision.capture.frames import Frame
from referee.vision.messages import ANY_DECK, CameraRequest, DeckSetup, Lesson
from referee.vision.recognition.model import Model
from referee.vision.recognition.taught import TaughtCards

NO_COLOUR = Text("No colour in the picture: every card will be unsure")
_REFUSAL_US = 5_000_000  # how long the reason for a failed lesson shows


def set_deck(model: Model, setup: DeckSetup) -> None:
    model.deck.language = setup.language
    model.taught = TaughtCards(setup.folder)


class Tutor:
    """Carries out each lesson once, on the first frame after it is asked for."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._request: CameraRequest | None = None
        self._due: Lesson | None = None
        self._refusal: Wording = ""
        self._refused_us = 0

    def follow(self, request: CameraRequest) -> None:
        before, self._request = self._request, request
        if request.deck != (before.deck if before else ANY_DECK):
            set_deck(self._model, request.deck)
        # A lesson in the very first request was for an earlier process, and its card has gone.
        if before and request.lesson != before.lesson:
            self._due = request.lesson
        if not request.previewing:
            self._due = None

    def teach(self, frame: Frame) -> bool:
        """Carry out any lesson that is due. Returns whether the cards must be read afresh."""
        lesson, self._due = self._due, None
        if lesson is None:
            return False
        self._refusal = ""
        try:
            if lesson.rank is None:
                self._model.taught.forget_all()
            else:
                self._model.taught.learn(frame.picture, lesson.rank)
        except RefereeError as error:
            self._refusal, self._refused_us = error.wording, frame.us
        return True

    @property
    def taught(self) -> tuple[Rank, ...]:
        return self._model.taught.ranks

    def refusals(self, us: int) -> tuple[Wording, ...]:
        return (self._refusal,) if self._refusal and us < self._refused_us + _REFUSAL_US else ()

    def warnings(self, frame: Frame) -> tuple[Text, ...]:
        self._model.deck.see_picture(frame.picture)
        return () if self._model.deck.coloured else (NO_COLOUR,)
