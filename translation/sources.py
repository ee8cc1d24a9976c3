"""Finds the English that is marked for translation in Python, templates and scripts."""

import ast
import importlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, nodes

from adrenatray.core.text.catalogue import CATALOGUE, SCRIPT, TERM, Wording

ROOT = Path(__file__).parent.parent
_PACKAGES = ("app", "core", "firmware_bridge", "vision", "web")
_IN_TEMPLATES = ("_", "markup")
_IN_A_SCRIPT = re.compile(r'\b_\(\s*("(?:[^"\\]|\\.)*")')
_SUBJECT = re.compile(r'\(Phrases, subject="([\w.]+)"\)')


class Marked(NamedTuple):
    wording: Wording
    context: str | None
    place: str
    given: frozenset[str] | None = None  # the arguments that it is called with, where those can be seen


def marked() -> Iterator[Marked]:
    modules = sorted(path for package in _PACKAGES for path in (ROOT / package).rglob("*.py"))
    for path in modules:
        yield from _phrases(path)
    for path in modules:
        yield from _in_python(path)
    for path in sorted((ROOT / "web" / "templates").glob("*.html")):
        yield from _in_template(path)
    for path in sorted((ROOT / "web" / "static").glob("*.js")):
        for literal in _IN_A_SCRIPT.findall(path.read_text("utf-8")):
            yield Marked(Wording(json.loads(literal)), SCRIPT, _place(path))


def _phrases(path: Path) -> Iterator[Marked]:
    for subject in _SUBJECT.findall(path.read_text("utf-8")):
        importlib.import_module(".".join(["adrenatray", *path.relative_to(ROOT).with_suffix("").parts]))
        for key, wording in CATALOGUE.items():
            if key.rpartition(".")[0] == subject:
                yield Marked(wording, key, _place(path))


def _in_python(path: Path) -> Iterator[Marked]:
    source = path.read_text("utf-8")
    if "worded(" not in source and "term(" not in source:
        return
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = call.func.id if isinstance(call.func, ast.Name) else ""
        literals = [str(each.value) for each in call.args if isinstance(each, ast.Constant)]
        if function == "worded":
            given = frozenset(str(keyword.arg) for keyword in call.keywords)
            yield Marked(_wording(literals, len(call.args), path, call.lineno), None, _place(path), given)
        elif function == "term" and literals:
            yield Marked(Wording(*literals), TERM, _place(path))


def _in_template(path: Path) -> Iterator[Marked]:
    for call in Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in _IN_TEMPLATES:
            literals = [each.value for each in call.args if isinstance(each, nodes.Const)]
            given = frozenset(keyword.key for keyword in call.kwargs)
            yield Marked(_wording(literals, len(call.args), path, call.lineno), None, _place(path), given)


def _wording(literals: list[str], arguments: int, path: Path, line: int) -> Wording:
    if not literals or len(literals) != arguments:
        raise ValueError(f"{_place(path)}, line {line}: the English must be a literal, or it cannot be found")
    return Wording(*literals)


def _place(path: Path) -> str:
    return path.relative_to(ROOT).as_posix()
