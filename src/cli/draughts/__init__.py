"""The `damcore` program. Each public module of this package is one of its commands."""

from ..program import Program

HELP = """Engines for dammen (10x10 draughts), Frisian draughts, Frysk, killer, breakthrough,
antidraughts and American checkers.

\b
Example:
  damcore analyse "W:W31-50:B1-20" --time 1
"""


def main() -> None:
    Program("damcore", __name__, HELP, aliases={"analyze": "analyse"}).run()
