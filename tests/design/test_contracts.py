"""Each import contract of pyproject.toml can fail: it is tried on small packages that break it."""

import os
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CONTRACTS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]


def modules_named():
    for contract in CONTRACTS["contracts"]:
        yield from contract.get("source_modules", []) + contract.get("forbidden_modules", [])
        for container in contract.get("containers", []):
            floors = re.findall(r"\w+", " ".join(contract["layers"]))
            yield from (container, *(f"{container}.{floor}" for floor in floors))


def file_of(module):
    return f"{module.replace('.', '/')}/__init__.py"


SOUND = dict.fromkeys(map(file_of, [*CONTRACTS["root_packages"], *modules_named()]), "") | {
    "damcore/__init__.py": "from .board import Board",
    "damcore/board/__init__.py": "from .. import _rules, _fast",
    "damcore/_fast.pyx": 'include "part.pxi"',
    "damcore/part.pxi": "from damcore._text import fen",
    "klaverjas/saves/a.py": "import klaverjas",
    "damcore_cli/__init__.py": "import damcore_web, klaverjas\nfrom ._own import _name",
    "damcore_web/__init__.py": "from damcore import Board, __doc__, _",
}
LAYERS, CORE = "Front ends use libraries", "The core and the rules"
PRIVATE, CYCLES = "Front ends import nothing private", "No import cycles"
FAULTS = {
    "none": ("damcore/pdn/a.py", "", None),
    "library uses library": ("klaverjas/a.py", "import damcore.pdn", LAYERS),
    "library uses front end": ("damcore/pdn/a.py", "def f():\n import damcore_cli", LAYERS),
    "page uses commands": ("damcore_web/a.py", "import damcore_cli", LAYERS),
    "support uses a library": ("damcore_support/a.py", "import klaverjas", LAYERS),
    "judging uses reports": ("damcore/coach/judging/a.py", "from .. import reports", "The floors"),
    "cards use draughts": ("damcore_web/_cards/a.py", "from .. import _draughts", "The floors"),
    "card input uses saves": ("klaverjas/_input/a.py", "from .. import saves", "The floors"),
    "rules use the board": ("damcore/_rules/a.py", "from ..board import Board", CORE),
    "private module": ("damcore_cli/a.py", "from damcore._text import fen", PRIVATE),
    "private name": ("damcore_web/a.py", "def f():\n from damcore.pdn import _x as x", PRIVATE),
    "cycle in a function": (file_of("damcore.board"), "def f():\n from .. import Board", CYCLES),
    "cycle in Cython": ("damcore/part.pxi", "cdef f():\n from .board import (\nBoard)", CYCLES),
}


@pytest.mark.parametrize(("name", "source", "contract"), FAULTS.values(), ids=FAULTS)
def test_a_fault_breaks_its_contract(run, tmp_path, name, source, contract):
    for path, text in (SOUND | {name: source}).items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "COLUMNS": "200", "PYTHONUTF8": "1"}
    finished = run("lint-imports", "--no-cache", cwd=ROOT, env=environment)
    broken = re.findall(r"^(.*) BROKEN", finished.stdout, re.MULTILINE)
    assert [each[: len(contract or "")] for each in broken] == [contract] * bool(contract)
    assert finished.returncode == bool(contract), finished.stdout + finished.stderr
