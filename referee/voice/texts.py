"""The texts that the engine reads: one for each phrase, number, seat, name and line of a screen."""

import re
from collections.abc import Hashable, Iterator
from functools import cache
from string import Formatter
from typing import Final

from referee.messages.settings import Settings
from referee.messages.speech import Phrase, SpokenName
from referee.rules.card_words import card_name
from referee.rules.cards import DECK, JOKER
from referee.rules.players import MOST_SEATS, is_among
from referee.rules.ratscrew.patterns import PATTERNS
from referee.text.language import Language
from referee.text.wording import Text, Wording, listed
from referee.voice.alphabet import alphabet_of

_READY_NUMBERS: Final = range(100)  # a larger one is rendered when it is first needed
_SEATS: Final = range(1, MOST_SEATS + 1)


class Texts:
    """Turns wording into texts for a voice, in its language and with these players' spellings."""

    def __init__(self, language: Language, settings: Settings) -> None:
        self.language, self._settings = language, settings
        self._alphabet = alphabet_of(language)

    def of_name(self, name: str) -> str | None:
        """None if the voice could not read the name."""
        spelt = str(self._settings.pronunciation(name))  # plain, so that "Player 2" is translated
        words = self._alphabet.name(self.language.words(spelt))
        return f"{words}." if words else None

    def of_seat(self, number: int) -> str:
        return self.language.words(Text("Seat {number}.", number=number))

    def of_piece(self, piece: Hashable) -> str | None:
        """A name, a number, or the words between two of them. None if there is nothing to say."""
        if isinstance(piece, SpokenName):
            return self.of_name(piece)
        return f"{piece}." if isinstance(piece, int) else _run_text(str(piece))

    def of_line(self, line: Wording) -> str | None:
        """A whole line of a screen. None if there is nothing to say."""
        pieces = (self._in_a_line(str(piece)) for piece in self.language.pieces(line))
        text = _run_text(self._alphabet.line("".join(pieces)))
        return f"{text}." if text and text[-1].isalnum() else text

    def of_players(self) -> list[str]:
        names = *(sitter.name for sitter in self._settings.seating), *self._settings.players
        return list(filter(None, map(self.of_name, names)))

    def of_seats(self) -> list[str]:
        """The seats, and the names of those who have given none."""
        nameless = (self.of_name(f"Player {number}") for number in _SEATS)
        return [*map(self.of_seat, _SEATS), *filter(None, nameless)]

    def _in_a_line(self, piece: str) -> str:
        """The piece, or if it is a player's name, what that player is called aloud."""
        seats = [each.button for each in self._settings.seating if is_among(piece, [each.name])]
        if not (seats or is_among(piece, self._settings.players)):
            return piece
        return (self.of_name(piece) or "".join(map(self.of_seat, seats))).rstrip(".")


@cache
def phrasebook(language: Language) -> tuple[str, ...]:
    """All that is rendered before play, but for the players' names."""
    sentences = (
        listed("ab"),
        *(phrase() for phrase in Phrase),
        *(pattern.call for pattern in PATTERNS.values()),
        *map(card_name, (*DECK, JOKER)),
    )
    runs = filter(None, (_run_text(run) for each in sentences for run in _runs(language, each)))
    seats = Texts(language, Settings()).of_seats()
    return tuple(dict.fromkeys((*seats, *runs, *(f"{number}." for number in _READY_NUMBERS))))


def _runs(language: Language, text: object) -> Iterator[str]:
    """The words between a text's values, in each of its forms."""
    if not isinstance(text, Text):
        return
    forms = language.translations.get((text.context, text.template), ())
    in_english = () if forms and all(forms) else (text.template, text.plural)
    for template in filter(None, (*forms, *in_english)):
        yield from (run for run, *_ in Formatter().parse(template))
    for _, value in text.values:
        yield from _runs(language, value)


def _run_text(run: str) -> str | None:
    """The words without the punctuation that leads them. Punctuation alone would stop Piper."""
    words = re.sub(r"^[\s.,:;!?]+", "", run).rstrip()
    return words if any(map(str.isalnum, words)) else None
