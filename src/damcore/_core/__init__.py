"""The compiled engine, in the fastest build that this processor can run.

The parts (*.pxi) are compiled as one unit, so that they inline, once for each build.
DAMCORE_BUILD=portable forces the build that runs everywhere, and DAMCORE_BUILD=avx2 keeps
the network off AVX-512. All give identical results.
"""

import importlib.util
import os
from types import ModuleType
from typing import TYPE_CHECKING

from .processor import has_avx2

__all__ = ["core", "fastest_build"]


def fastest_build(unit: str) -> ModuleType:
    tuned = f"{__name__}.{unit}_avx2"
    is_wanted = os.environ.get("DAMCORE_BUILD") != "portable" and has_avx2()
    if is_wanted and importlib.util.find_spec(tuned):
        return importlib.import_module(tuned)
    return importlib.import_module(f"{__name__}.{unit}_portable")


if TYPE_CHECKING:
    from . import engine_portable as core
else:
    core = fastest_build("engine")
