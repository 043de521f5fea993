"""The user's library of games: store, search, opening tree and kept analyses (docs/games.md)."""

from ._adding import Tally as Tally
from ._analyses import Kept as Kept
from ._database import LibraryError
from ._entries import KINDS as KINDS
from ._entries import Entry
from ._entries import Summary as Summary
from ._entries import for_export as for_export
from ._library import Found as Found
from ._library import Library
from ._library import default_folder as default_folder
from ._query import Query
from ._search import Branch as Branch
from ._search import Tree as Tree

__all__ = ["Entry", "Library", "LibraryError", "Query"]
