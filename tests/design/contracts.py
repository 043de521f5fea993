"""Two kinds of contract that import-linter lacks; pyproject.toml uses them.

They read the sources themselves, because its graph has neither the imported names nor Cython.
"""

import ast
import graphlib
import importlib.util
import re
from collections.abc import Iterator
from pathlib import Path

from importlinter import Contract, ContractCheck, fields, output

_CYTHON_IMPORT = re.compile(r"^\s*(from \S+ import (?:\([^)]*\)|.*)|import .*)", re.MULTILINE)
_CYTHON_INCLUDE = re.compile(r'^include "(.+)"', re.MULTILINE)


class _ListsFaults(Contract):
    def faults(self) -> list[str]:
        raise NotImplementedError

    def check(self, graph: object, verbose: bool) -> ContractCheck:
        faults = self.faults()
        return ContractCheck(kept=not faults, metadata={"faults": faults})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for fault in check.metadata["faults"]:
            output.print_error(fault, bold=False)


class NothingPrivate(_ListsFaults):
    """The `source_modules` import no module or name with a leading underscore but their own."""

    source_modules = fields.ListField(subfield=fields.StringField())

    def faults(self) -> list[str]:
        return [
            f"{module} imports {name}"
            for package in self.source_modules
            for module, path in _modules(package).items()
            for name in _imported(module, path)
            if name.partition(".")[0] in set(self.session_options["root_packages"]) - {package}
            if re.search(r"\._(?!_\w+__$|$)", name)  # `_` alone is gettext's
        ]


class NoCycles(_ListsFaults):
    """No module imports itself through others, not even in a function or only for its types."""

    def faults(self) -> list[str]:
        modules: dict[str, Path] = {}
        for package in self.session_options["root_packages"]:
            modules |= _modules(package)
        # What is not a module itself is a name in one.
        uses = {
            module: {n if n in modules else n.rpartition(".")[0] for n in _imported(module, path)}
            for module, path in modules.items()
        }
        try:
            graphlib.TopologicalSorter(uses).prepare()
        except graphlib.CycleError as error:
            return [" -> ".join(reversed(error.args[1]))]
        return []


def _modules(package: str) -> dict[str, Path]:
    spec = importlib.util.find_spec(package)
    assert spec
    assert spec.origin
    root = Path(spec.origin).parent
    modules = {}
    for path in sorted([*root.rglob("*.py"), *root.rglob("*.pyx")]):
        name = ".".join([package, *path.relative_to(root).with_suffix("").parts])
        modules[name.removesuffix(".__init__")] = path
    return modules


def _imported(module: str, path: Path) -> Iterator[str]:
    """The full name of each module, or name from a module, that the source imports."""
    source = path.read_text("utf-8") if path.suffix == ".py" else _cython_imports(path)
    package = module if path.stem == "__init__" else module.rpartition(".")[0]
    for node in ast.walk(ast.parse(source, path)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{origin}.{alias.name}" for alias in node.names)


def _cython_imports(path: Path) -> str:
    source = path.read_text("utf-8")
    parts = (_cython_imports(path.parent / name) for name in _CYTHON_INCLUDE.findall(source))
    return "\n".join([*_CYTHON_IMPORT.findall(source), *parts])
