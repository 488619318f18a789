"""What the engine is given to read."""

import pytest

from referee.messages.settings import Settings
from referee.messages.speech import Phrase, named
from referee.messages.views import Badge
from referee.text.language import ENGLISH, Language
from referee.text.wording import Text, listed
from referee.voice.texts import Texts, phrasebook
from tests.table.evening import seated
from tests.text.made_up import made_up_language


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Zoë", "Zoë."),
        ("Thảo", "Thao."),
        ("Tha\u0309o", "Thao."),
        ("Đức", "Đuc."),
        ("Ọlá", "Olá."),
        ("Ọ̀ṣun", "Osun."),
        ("Nguyễn", "Nguyen."),
        ("Ke\u02bbala", "Keala."),
        ("O’Neil-Jones", "O'Neil Jones."),
        ("Ann 🐱", "Ann."),
        ("[[ h@'loU ]]", "h loU."),
        ("--model ../x", "model x."),
        ("<break/>", "break."),
        ("🐱", None),
        ("Даша", None),
        ("Səma", None),
    ],
)
def test_a_name_is_only_ever_text_that_the_engine_can_read(name, text):
    assert Texts(ENGLISH, Settings()).of_name(name) == text


@pytest.mark.parametrize(
    ("wording", "name"), [("да", "Женя"), ("thảo luận", "Thảo"), ("नमस्ते", "प्रिया")]
)
def test_a_voice_reads_the_letters_of_its_own_language(wording, name):
    language = Language("xx", {(None, "yes"): [wording]})
    assert Texts(language, Settings()).of_name(name) == f"{name}."


def test_a_name_in_a_line_is_said_as_it_is_in_a_ruling():
    settings = Settings(seating=seated("Sian", "李", "Thảo"), pronunciations={"Sian": "Sharn"})
    line = Text("{names} would get up", names=listed(["Sian", "李", "Đức\n[[x]]", "Thảo"]))
    said = "Sharn, Seat 2, Đuc x and Thao would get up."
    assert Texts(ENGLISH, settings).of_line(line) == said


@pytest.mark.parametrize("language", [lambda: ENGLISH, made_up_language])
def test_every_phrase_is_made_of_clips_that_are_rendered_ahead(language):
    texts, book = Texts(language(), Settings()), phrasebook(language())
    who = named(Badge(1, "Player 1"), Badge(2, "Player 2"))
    for phrase in Phrase:
        for count in 1, 99:
            sentence = phrase(name=who, names=who, count=count, points=count, number=count)
            assert {*map(texts.of_piece, language().pieces(sentence))} <= {None, *book}
