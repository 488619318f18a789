"""Finds all the wording in the source, for translators."""

import ast
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any, Final

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.frontend import parse_keywords

import referee
from referee.text.catalogue import forms_of

KEYWORDS: Final = parse_keywords(["Text", "Plural:1,2", "Term:1c,2"])
_SOURCE: Final = Path(referee.__file__).parent


def extract_templates(source: Path = _SOURCE) -> Catalog:
    """Every template in the folder's Python files, with where it is written."""
    catalog = Catalog(project="referee", version=referee.__version__)
    for path in sorted(source.rglob("*.py")):
        place = path.relative_to(source.parent).as_posix()
        for line, template, _, context in extract_from_file(_calls, path, KEYWORDS):
            catalog.add(template, locations=[(place, line)], context=context)
    return catalog


def _calls(file: Any, keywords: Container[str], *_: object, **__: object) -> Iterator[Any]:
    """An extraction method for Babel, whose own misses a template inside another's values."""
    for node in ast.walk(ast.parse(file.read())):
        match node:
            case ast.Call(func=ast.Name(id=name)) if name in keywords:
                literals = [a.value if isinstance(a, ast.Constant) else None for a in node.args]
                yield node.lineno, name, literals, []


def untranslated(catalog: Catalog) -> list[Message]:
    return [each for each in catalog if each.id and (each.fuzzy or not all(forms_of(each.string)))]
