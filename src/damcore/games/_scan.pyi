from collections.abc import Sequence
from typing import Self, final

from .._rules.geometry import State

SIEVE_PARTS: int

def pack_line(variant: int, steps: list[int | State]) -> bytes: ...
def moves_of(variant: int, line: bytes) -> list[int]: ...
def build_block(rows: list[tuple[int | bytes, ...]]) -> tuple[bytes, bytes, list[bytes]]: ...
def games_in(size_of_heads: int) -> int: ...

@final
class Scan:
    count: int
    def __new__(
        cls,
        *,
        kinds: int,
        outcomes: bytes,
        since: int,
        until: int,
        players: bytes | None,
        events: bytes | None,
        words: tuple[int, bytes, bytes],
        goals: Sequence[State],
        is_pattern: bool,
        replies: Sequence[Sequence[int]],
        keep: int,
    ) -> Self: ...
    def sieve_parts(self) -> list[int]: ...
    def search(
        self, heads: bytes, lines: bytes, sieves: Sequence[bytes], among: bytes | None
    ) -> bytes: ...
    def hits(self) -> list[tuple[int, int, int, bool]]: ...
    def tallies(self) -> list[int]: ...
