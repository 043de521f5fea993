"""Endgame tables: build them once, and every Engine uses them."""

from ._build import Build
from ._material import MAX_PIECES
from ._probe import Probe, Theory, build_command, probe
from ._store import DamagedTableWarning, Stats, folder, stats

__all__ = [
    "MAX_PIECES",
    "Build",
    "DamagedTableWarning",
    "Probe",
    "Stats",
    "Theory",
    "build_command",
    "folder",
    "probe",
    "stats",
]
