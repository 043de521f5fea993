"""The `klaberjass` program. Each public module of this package is one of its commands."""

from ..program import Program

HELP = """Klaberjass for two: a game against the computer, advice, and matches between levels.

\b
Example:
  klaberjass play --level rules
"""


def main() -> None:
    Program("klaberjass", __name__, HELP, aliases={"advice": "advise"}).run()
