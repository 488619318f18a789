"""`referee language`: begins a translation, or brings one up to date."""

from argparse import Namespace
from io import BytesIO
from pathlib import Path

from babel import localedata
from babel.messages import Catalog
from babel.messages.pofile import write_po

from referee.errors import RefereeError
from referee.text.catalogue import read_catalog
from referee.text.installed import as_code
from referee.text.templates import extract_templates, untranslated


def run(arguments: Namespace) -> int:
    path: Path = arguments.path
    code = as_code(path.stem)
    if path.suffix.lower() != ".po" or not localedata.exists(code):
        raise RefereeError(f"{path}: name the file by its language's code, as in it.po or pt_BR.po")
    catalog = read_catalog(path, code) if path.exists() else _empty_catalog(code)
    catalog.update(extract_templates(), no_fuzzy_matching=True, update_creation_date=False)
    write_po(content := BytesIO(), catalog, width=100, sort_by_file=True, include_lineno=False)
    part = path.with_name(f".{path.name}.part")  # so that a full disk loses no translation
    try:
        part.write_bytes(content.getvalue())
        part.replace(path)
    except OSError as error:
        part.unlink(missing_ok=True)
        raise RefereeError(f"{path}: cannot be written ({error.strerror})") from None
    print(f"{path}: {len(untranslated(catalog))} of {len(catalog)} entries are left to translate")
    return 0


def _empty_catalog(code: str) -> Catalog:
    return Catalog(code, header_comment="# The wording of referee.", project="referee", fuzzy=False)
