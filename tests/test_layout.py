"""What holds the design, beside the import contracts of pyproject.toml."""

import ast
import re
from pathlib import Path

import pytest

from damcore import VARIANTS

SOURCE = Path(__file__).parent.parent / "src"
PARTS = sorted(SOURCE.rglob("*.pxi"))

_DEFINITIONS = [
    r"^(?:cdef|def|ctypedef) [^=(\n]*?(\w+)(?:\[[^=\n]*\])* *(?:[(:=#]|$)",
    r"^([A-Z_]+) =",
    r'^ +(?:[\w*]+ )*(\w+) "\w+"',  # from a C header
]


def code_of(path):
    """Without comments, docstrings and imports."""
    return re.sub(r'(?s)""".*?"""|#[^\n]*', "", path.read_text("utf-8"))


def names_defined(path):
    code = code_of(path)
    names = {name for pattern in _DEFINITIONS for name in re.findall(pattern, code, re.MULTILINE)}
    for members in re.findall(r"^cdef enum\b.*:\n((?: +.*\n)+)", code, re.MULTILINE):
        names.update(re.findall(r"^ +(\w+)", members, re.MULTILINE))
    return names - {"enum", "nogil"}


def names_used(path):
    code = re.sub(r'"[^"\n]*"', "", code_of(path))
    # Constants and types, and functions that are called; a local variable is neither.
    return set(re.findall(r"(?<![.\w])([A-Z]\w+|\w+(?=\())", code)) - set(
        re.findall(r"(?m)^ +c?def (?:[\w*]+ )*(\w+)\(self", code)
    )


def unit_of(part):
    """The files that are compiled together with a part."""

    def included(path):
        names = re.findall(r'^include "(.+)"', path.read_text("utf-8"), re.MULTILINE)
        found = [(path.parent / name).resolve() for name in names]
        return [file for direct in found for file in (direct, *included(direct))]

    return next(files for files in map(included, SOURCE.rglob("*.pyx")) if part.resolve() in files)


def parts_used(part):
    wanted = names_used(part) - names_defined(part)
    return {other.stem for other in unit_of(part) if wanted & names_defined(other)}


@pytest.mark.parametrize("part", [p for p in PARTS if names_defined(p)], ids=lambda p: p.stem)
def test_the_head_of_a_part_names_the_parts_that_it_uses(part):
    head = re.search(r"^# Uses: ((?:.|\n# )+?)\.$", part.read_text("utf-8"), re.MULTILINE)
    named = set(re.findall(r"\w+", head[1])) - {"nothing"} if head else None
    assert named == parts_used(part)


def test_only_its_definition_knows_a_variant_by_name():
    found = [
        f"{path.name}:{node.lineno}"
        for path in SOURCE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and node.value in VARIANTS and path.name != "variants.py"
        if (node.value, path.parent.name) != ("breakthrough", "exercises")  # a theme of exercises
    ]
    assert not found
