"""The engine: its searches, their threads, and what they find."""

from ._engine import DEFAULT_SECONDS as DEFAULT_SECONDS
from ._engine import MAX_DEPTH as MAX_DEPTH
from ._engine import TABLE_CACHE_MB as TABLE_CACHE_MB
from ._engine import Engine as Engine
from ._engine import perft as perft
