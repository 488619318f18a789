"""The libraries that each part may import. import-linter holds the layers between the parts."""

import ast
from pathlib import Path

import pytest

import referee

ROOT = Path(referee.__file__).parent
PURE_LIBRARY = {
    *("abc", "bisect", "collections", "dataclasses", "difflib", "enum", "functools", "heapq"),
    *(
        "itertools",
        "json",
        "math",
        "operator",
        "random",
        "statistics",
        "string",
        "typing",
        "unicodedata",
    ),
}
PURE_PARTS = ("timing", "rules", "messages", "table")


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("part", PURE_PARTS)
def test_the_core_imports_no_device_clock_or_thread(part):
    found = [(path.name, name) for path in (ROOT / part).rglob("*.py") for name in imports(path)]
    assert found
    assert [(file, name) for file, name in found if name[0] not in {"referee", *PURE_LIBRARY}] == []


def test_only_the_camera_and_the_voices_own_process_need_their_extras():
    users = {
        path.relative_to(ROOT).parts[0]
        if "vision" in path.parts
        else path.relative_to(ROOT).as_posix()
        for path in ROOT.rglob("*.py")
        for name in imports(path)
        if name[0] in ("cv2", "numpy", "onnxruntime", "torch")
    }
    assert users <= {"vision", "voice/clips.py"}
