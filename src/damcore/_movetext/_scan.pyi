from typing import Self, final

from .draft import Sketch

@final
class Written:
    text: str
    line: int
    count: int
    before: str
    mark: str
    nags: tuple[int, ...]
    comments: tuple[str, ...]
    branches: tuple[Sketch, ...]
    setup: tuple[str, int] | None
    def __new__(cls, text: str, line: int, count: int = 0) -> Self: ...
    def copy(self) -> Written: ...

def texts_of(moves: list[Written]) -> list[str]: ...
def annotated(moves: list[Written]) -> list[tuple[int, Written]]: ...
def is_numbered_in_step(moves: list[Written]) -> bool: ...
def scan_plain(
    text: str, column: int, moves: list[Written], line: int, first_count: int
) -> int: ...
