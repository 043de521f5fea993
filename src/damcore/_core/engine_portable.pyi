from collections.abc import Callable, Sequence, Set
from mmap import mmap
from typing import Literal, Self, TypeAlias, final

from .._rules.geometry import State

_Proof: TypeAlias = Literal["upper_bound", "exact", "tables"]

BUILD: str
KERNEL: str
MARGINS: dict[str, tuple[int, int, int]]
SCORE_LIMITS: dict[str, int]
TABLE_LIMITS: dict[str, int]

def perft(switches: int, state: State, depth: int) -> int: ...
def evaluate_many(
    network: Network | None, packed: bytearray, unit: float, limit: float
) -> bytearray: ...
def play_games(searcher: Searcher, games: int, seed: int, style: dict[str, float]) -> bytes: ...
def set_counts(switches: int, material: Sequence[int]) -> list[int]: ...

@final
class Endgames:
    def __new__(cls, switches: int) -> Self: ...
    def reserve(
        self, material: tuple[int, int, int, int], open_table: Callable[[], object]
    ) -> None: ...
    def add(
        self,
        material: tuple[int, int, int, int],
        strides: list[int],
        distances: bool,
        block_bits: int,
        codes: list[tuple[int, int]],
        read_page: Callable[[int], bytes | None],
    ) -> None: ...
    def score(self, state: State) -> int | None: ...

@final
class Retrograde:
    sides: int
    size: int
    def __new__(
        cls,
        known: Endgames,
        material: tuple[int, int, int, int],
        allocate: Callable[[int], mmap],
    ) -> Self: ...
    def start(self, side: int, part: int, parts: int) -> int: ...
    def spread(self, side: int, part: int, parts: int, entry: int) -> int: ...
    def finish(self, side: int, part: int, parts: int) -> list[int]: ...
    def entries(self, side: int) -> memoryview: ...

@final
class Network:
    def __new__(cls, width: int, buckets: int, arrays: dict[str, bytes]) -> Self: ...

@final
class Searcher:
    def __new__(cls, table_memory: mmap, threads: int, cache_bytes: int) -> Self: ...
    def clear(self) -> None: ...
    def set_network(self, network: Network | None) -> None: ...
    def set_margins(self, changed: dict[str, int]) -> None: ...
    def set_game(
        self,
        switches: int,
        state: State,
        limits: tuple[int, list[int], bool],
        history: tuple[list[State], int, int],
        lone_king_restarts: bool,
        endgames: Endgames | None,
    ) -> None: ...
    def set_limits(
        self,
        depth: int | None,
        nodes: int | None,
        lines: int,
        root_moves: Set[int] | None,
        hunts: bool = False,
        seeks_win: bool = False,
    ) -> None: ...
    def stop(self) -> None: ...
    def report(self) -> tuple[int, int, int, list[tuple[int, _Proof | None, list[int]]]]: ...
    def run(self, thread: int, on_depth: Callable[[], object] | None = None) -> None: ...

@final
class Remote:
    def __new__(cls, searcher: Searcher) -> Self: ...
    def stop(self) -> None: ...
    def set_clock(self, limit_ns: int, target_ns: int) -> None: ...
