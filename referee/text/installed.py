"""The languages that this machine has: the `.po` files that come with the box, and its owner's."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Final

import platformdirs

from referee.errors import RefereeError
from referee.text.language import ENGLISH, Language

SHIPPED: Final = Path(__file__).with_name("languages")
_LOCALE_VARIABLES: Final = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # as gettext reads them


def owners_folders() -> tuple[Path, ...]:
    """Beside each usual configuration file. A file in a later folder takes another's place."""
    return Path("/etc/referee/languages"), platformdirs.user_config_path("referee") / "languages"


def language_codes() -> tuple[str, ...]:
    """English first, and then the others in order."""
    return ENGLISH.code, *sorted(_files().keys() - {ENGLISH.code})


def find_language(name: str) -> str | None:
    """The installed language for a name such as `de`, `pt-BR` or `es_MX.UTF-8`."""
    code = as_code(name.partition(".")[0].partition("@")[0])
    return _first_installed((code, code.partition("_")[0]))


def system_language() -> str:
    """The language of the system's locale, or English if that is not installed."""
    wanted = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "")
    return next(filter(None, map(find_language, wanted.split(":"))), ENGLISH.code)


def read_language(code: str) -> Language:
    """Raises `RefereeError` if the language's file is faulty."""
    if not (path := _files().get(code)):
        return ENGLISH
    from referee.text.catalogue import load_language  # only now, because Babel is slow to import

    return load_language(path, code)


@cache
def language_for(code: str) -> Language:
    """The language, or English if its file is faulty. The box reports that fault once, itself."""
    with suppress(RefereeError):
        return read_language(code)
    return ENGLISH


def _files() -> dict[str, Path]:
    folders = SHIPPED, *owners_folders()
    return {as_code(path.stem): path for each in folders for path in each.glob("[!.]*.[pP][oO]")}


def as_code(name: str) -> str:
    """A language's code in its usual form, such as `pt_BR` for `PT-br`."""
    language, _, country = name.replace("-", "_").partition("_")
    return language.lower() + (f"_{country.upper()}" if country else "")


def _first_installed(codes: Iterable[str]) -> str | None:
    installed = language_codes()
    return next((code for code in codes if code in installed), None)
