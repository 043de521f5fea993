"""Solving a problem: the shortest win, the other wins, and whether its author's line is sound."""

from ._author import AuthorCheck, AuthorLine
from ._solver import DEFAULT_SECONDS as DEFAULT_SECONDS
from ._solver import Solution, Solver
from ._tree import Alternative

__all__ = ["Alternative", "AuthorCheck", "AuthorLine", "Solution", "Solver"]
