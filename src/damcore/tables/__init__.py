"""Endgame tables: four pieces are shipped, and every Engine also uses those that are built."""

from ._build import Build
from ._material import MAX_PIECES
from ._probe import Probe, Theory, build_command, probe
from ._store import SHIPPED_PIECES, DamagedTableWarning, Stats, complete_pieces, folder, stats

__all__ = [
    "MAX_PIECES",
    "SHIPPED_PIECES",
    "Build",
    "DamagedTableWarning",
    "Probe",
    "Stats",
    "Theory",
    "build_command",
    "complete_pieces",
    "folder",
    "probe",
    "stats",
]
