"""The engine: its searches, their threads, and what they find."""

from ._engine import DEFAULT_SECONDS, MAX_DEPTH, TABLE_CACHE_MB, Engine, perft

__all__ = ["DEFAULT_SECONDS", "MAX_DEPTH", "TABLE_CACHE_MB", "Engine", "perft"]
