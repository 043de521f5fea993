"""A name is public if the manual shows it, and only such names stand in an `__all__`.

A package passes an internal name on to the front ends with `from ._part import name as name`.
"""

import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LIBRARIES = ("damcore", "klaverjas")
FOR_DEVELOPERS = ("development.md", "tour.md")
PAGES = [ROOT / "README.md", *(p for p in ROOT.glob("docs/*.md") if p.name not in FOR_DEVELOPERS)]
CODE = "\n".join(
    code for page in PAGES for code in re.findall(r"(?s)```.*?```|`.+?`", page.read_text("utf-8"))
)
MODULES = {
    name: importlib.import_module(name)
    for library in map(importlib.import_module, LIBRARIES)
    for name in [
        library.__name__,
        *(found.name for found in pkgutil.walk_packages(library.__path__, f"{library.__name__}.")),
    ]
    if "._" not in name
}
PUBLIC = [name for name, module in MODULES.items() if hasattr(module, "__all__")]


def paths_shown():
    """Such as damcore.pdn.read_games, also where the manual imports the module first."""
    paths = set(re.findall(rf"(?<![\w/.-])(?:{'|'.join(LIBRARIES)})(?:\.\w+)+", CODE))
    for module, names in re.findall(r"from ([\w.]+) import ([\w, ]+)", CODE):
        for name in re.findall(r"\w+", names) if module in MODULES else ():
            paths.add(path := f"{module}.{name}")
            if path in MODULES:
                used = re.findall(rf"(?<![\w/.-]){name}\.(\w+)", CODE)
                paths.update(f"{path}.{each}" for each in used)
    paths -= set(re.findall(r"(?m)^([\w.]+Error):", CODE))  # as a traceback names it
    return {path for path in paths if not path.endswith((".md", ".json", ".py", ".exe", ".bak"))}


def functions_of(module):
    for name in module.__all__:
        value = getattr(module, name)
        yield name, value
        for member, function in inspect.getmembers(value) if inspect.isclass(value) else ():
            if member == "__init__" or not member.startswith("_"):
                yield f"{name}.{member}", function


@pytest.mark.parametrize("name", PUBLIC)
def test_the_manual_shows_every_public_name(name):
    assert sorted(set(MODULES[name].__all__) - set(re.findall(r"\w+", CODE))) == []


def test_every_name_that_the_manual_shows_is_public():
    missing = []
    for path in sorted(paths_shown()):
        module = max((name for name in MODULES if f"{path}.".startswith(f"{name}.")), key=len)
        name = path.removeprefix(module).lstrip(".").partition(".")[0]
        if name and name not in [*getattr(MODULES[module], "__all__", ()), "__all__"]:
            missing.append(path)
    assert len(paths_shown()) > 30
    assert missing == []


@pytest.mark.parametrize("name", PUBLIC)
def test_help_shows_the_options_of_every_public_function(name):
    hiding = [
        label
        for label, function in functions_of(MODULES[name])
        if inspect.isroutine(function) and hasattr(function, "__code__")
        if function.__module__.startswith(LIBRARIES)
        if any(p.kind is p.VAR_KEYWORD for p in inspect.signature(function).parameters.values())
    ]
    assert hiding == []
