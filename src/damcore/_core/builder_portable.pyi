from array import array
from collections.abc import Callable, Sequence
from mmap import mmap
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

def set_counts(switches: int, material: Sequence[int]) -> list[int]: ...
def encode_pages(
    entries: memoryview | bytearray, block_bits: int, page_blocks: int, codes: list[tuple[int, int]]
) -> list[bytes]: ...
def decode_page(
    runs: bytes, block_bits: int, results: bytes, lengths: array[int], packed: memoryview
) -> None: ...

@final
class Workshop:
    def __new__(cls, switches: int) -> Self: ...
    def stop(self) -> None: ...
    def keep(self, bases: Bases, turn: int, is_kept: bool) -> None: ...

@final
class Unpacked:
    def __new__(
        cls, workshop: Workshop, material: Sequence[int], strides: list[int], packed: mmap
    ) -> Self: ...

@final
class Bases:
    count: int
    slice_size: int
    def __new__(
        cls,
        workshop: Workshop,
        material: Sequence[int],
        rover: int,
        turns: Sequence[int],
        allocate: Callable[[int], mmap],
    ) -> Self: ...
    def fill(self, table: Unpacked, turn: int, start: int, stop: int) -> None: ...
    def crown(self, table: Unpacked, turn: int, start: int, stop: int) -> None: ...
    def rows_to_go(self, side: int) -> list[int]: ...
    def solve(self, slices: NDArray[np.uint64]) -> None: ...
    def entries(self, turn: int, start: int, stop: int) -> tuple[bytearray, list[int]]: ...
