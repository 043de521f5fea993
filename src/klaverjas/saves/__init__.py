"""Matches of both games on disk. A file is replaced whole, and used by one program at a time."""

from ._files import MatchInUseError, SaveError
from ._folder import MatchFolder
from ._save import Save, latest_save, open_latest, open_save

__all__ = [
    "MatchFolder",
    "MatchInUseError",
    "Save",
    "SaveError",
    "latest_save",
    "open_latest",
    "open_save",
]
