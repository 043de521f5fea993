"""The `klaverjas` program. Each public module of this package is one of its commands."""

from ..program import Program

HELP = """Klaverjas: a match against the computer, advice, reviews and an exact solver.

\b
Example:
  klaverjas play --lang nl
"""


def main() -> None:
    Program("klaverjas", __name__, HELP, aliases={"advice": "advise"}).run()
