from typing import final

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
    def __init__(self, text: str, line: int, count: int = 0) -> None: ...
    def copy(self) -> Written: ...

def scan_plain(text: str, column: int, moves: list[Written], line: int) -> int: ...
