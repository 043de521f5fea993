"""The engine: its searches, their threads, and what they find."""

from ._engine import HASH_MB as HASH_MB
from ._engine import TABLE_CACHE_MB as TABLE_CACHE_MB
from ._engine import Engine as Engine
from ._engine import perft as perft
from .search import DEFAULT_SECONDS as DEFAULT_SECONDS
from .search import MAX_DEPTH as MAX_DEPTH
