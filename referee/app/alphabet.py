"""The part of a language that the table needs, as an input, because the core reads no file."""

from referee.errors import RefereeError
from referee.messages.inputs import KeysSpell, Status
from referee.messages.outputs import UseLanguage
from referee.messages.problems import LANGUAGE_FAULTY
from referee.messages.spelling import key_letters
from referee.runtime.source import Mailbox, clock_us
from referee.text.installed import read_language
from referee.text.language import ENGLISH
from referee.text.wording import Text


class Alphabet(Mailbox):
    """A listener for each new language, and a source of its keypad letters or its file's fault."""

    name = "language"
    hears = UseLanguage
    may_block = True

    def take(self, output: UseLanguage) -> None:
        language, problem = ENGLISH, None
        try:
            language = read_language(output.code)
        except RefereeError as error:
            problem = Text("The language's file is faulty: {why}", why=error.wording)
        self.put(KeysSpell(clock_us(), key_letters(language)), Status(LANGUAGE_FAULTY, problem))
