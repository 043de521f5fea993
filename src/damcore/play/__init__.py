"""Playing a game: the settings, the clock, and the choice between book, level and search.

The protocols, matches and the page all choose their moves here.
"""

from ._player import start_move
from ._settings import SETTINGS, Setting, Settings, UnknownSettingError

__all__ = ["SETTINGS", "Setting", "Settings", "UnknownSettingError", "start_move"]
