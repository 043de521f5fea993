"""Matches of both games on disk. A file is replaced whole, and used by one program at a time."""

from ._files import MatchInUseError as MatchInUseError
from ._files import SaveError as SaveError
from ._folder import MatchFolder as MatchFolder
from ._save import Save as Save
from ._save import latest_save as latest_save
from ._save import open_latest as open_latest
from ._save import open_save as open_save
