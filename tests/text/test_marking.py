"""Everything that can be shown is marked for translation."""

import ast
import re
from pathlib import Path

import pytest

import referee

ROOT = Path(referee.__file__).parent
SHOWN = ("messages", "screen/drawing", "screen/scenes", "table")
MARKS = {"Text": 1, "Plural": 2, "Term": 2}  # and how many literals each begins with
# What these are given goes to the log or to a programmer, and stays in English.
NOT_SHOWN = {"LogLine", "log", "ProblemKind", "TypeVar", "TypeVarTuple"}
NO_WORDING = {"fonts.py"}  # its strings are the names of scripts and of files
EXCUSE = "# not shown"  # at the end of a line whose strings only look like wording
# A player's name is stored, and so is the same in every language.
DEFAULT_NAMES = {"Computer ", "Guest", "Player ", "Player 1"}
SENTENCE = re.compile(r"[A-Za-z][a-z]+[,.:!?]? |[ \d][a-z]{2}|^[A-Z][a-z]+[.…!?]?$")


def called(node):
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", None) or getattr(node.func, "attr", None)
    return None


def unmarked(node, english=SENTENCE):
    """The strings under this node that look like English, or that Babel could not extract."""
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Raise | ast.Assert) or called(node) in NOT_SHOWN:
        return
    if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "refuse":  # bad input
        return
    if isinstance(node, ast.Dict):  # a key that stands for wording is an identifier
        pairs = zip(node.keys, node.values, strict=True)
        keys = [key for key, value in pairs if called(value) in MARKS]
        children = [child for child in children if child not in keys]
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        if english.search(node.value) and node.value not in DEFAULT_NAMES:
            yield node.lineno, node.value
    elif called(node) in MARKS:
        templates = node.args[: MARKS[called(node)]]
        if not all(isinstance(template, ast.Constant) for template in templates):
            yield node.lineno, ast.unparse(node)
        children = [child for child in children if child not in templates]
    annotations = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in children:
        if child not in annotations:
            yield from unmarked(child, english)


def unmarked_in(path):
    source = path.read_text(encoding="utf-8")
    for line, text in unmarked(ast.parse(source)):
        if not source.split("\n")[line - 1].endswith(EXCUSE):
            yield f"{path.relative_to(ROOT)}:{line}: {text!r}"


@pytest.mark.parametrize("folder", SHOWN)
def test_no_sentence_is_left_unmarked(folder):
    paths = [path for path in (ROOT / folder).rglob("*.py") if path.name not in NO_WORDING]
    assert paths
    found = [each for path in sorted(paths) for each in unmarked_in(path)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ('Choice("Help", act)', ["Help"]),
        ('stage.refuse(f"{name} is out")', [" is out"]),
        ('Text("{name} wins", name=name or "the box")', ["the box"]),
        ("Text(label)", ["Text(label)"]),
        ('Plural("one card", "some cards", n), Term("a card", "Ace")', []),
        ('emit(LogLine(f"{name} is out")); raise Error("no such seat")', []),
        ('def f(x: "Scene") -> "Scene":\n "Does a thing."\n return "ratscrew", "0-9 A-D"', []),
    ],
)
def test_the_check_tells_wording_from_other_strings(code, found):
    assert [text for _, text in unmarked(ast.parse(code))] == found
