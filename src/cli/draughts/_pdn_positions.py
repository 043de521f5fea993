"""Positions from PDN files: one in a game, or a problem with its author's line."""

import re
from collections.abc import Callable, Iterator

from damcore.draws import DRAW_RULES
from damcore.lab.analyses import Position
from damcore.solver import AuthorLine
from damcore_support.catalogue import _, joined

from ..output import printable, report_note, report_warning
from ._game_choice import chosen_games
from ._pdn_input import Inputs, players
from ._words import is_reply


def position_in_game(
    inputs: Inputs, game_number: int | None, move: str | None, draw_rules: str | None
) -> Position:
    """Before that move, or at the end. Without a number it is the first game."""
    entries = chosen_games(inputs, [game_number] if game_number else [])
    entry = next(entries, None)
    assert entry, "a file without that game has been refused"
    game = entry.game
    if next(entries, None):
        report_note(_("{name} has more games: choose one with --game", name=inputs.name))
    inputs.warn(entry)
    try:
        board = game.end(draw_rules) if move is None else game.before(move, draw_rules)
    except ValueError as error:
        place = _("game {number}: {error}", number=game.number, error=error)
        raise ValueError(joined(", ", [entry.file, game.error or place])) from None
    numbers = game.move_numbers()
    if move is not None:
        number = int(re.sub(r"\D", "", move))
    elif numbers:
        number = int(numbers[-1].rstrip(".")) + numbers[-1].endswith("...")
    else:
        number = game.first_move_number
    label = f"{number}{'...' if is_reply(board) else '.'}"
    played = game.moves[numbers.index(label)] if move is not None and label in numbers else None
    if game.error:
        if played is None:
            raise ValueError(joined(", ", [entry.file, game.error]))
        report_warning(joined(", ", [entry.file, game.error]))
    name = _("game {number}: {players}", number=game.number, players=players(game))
    return Position(board, printable(name), number, played=played)


class ProblemFile:
    """Each game's start is a problem. A bad game is reported and counted."""

    def __init__(self, inputs: Inputs, draw_rules: str | None) -> None:
        self._inputs, self._draw_rules = inputs, draw_rules
        self.unreadable = 0

    def positions(self, prepare: Callable[[Position], Position]) -> Iterator[Position]:
        for entry in self._inputs.entries():
            game = entry.game
            failure: object = game.error
            self._inputs.warn(entry)
            # A problem was never played, so the rules for a recorded game are not its default.
            rules = self._draw_rules or (None if "DrawRules" in game.tags else DRAW_RULES[0])
            try:
                if game.start_fen is None:
                    raise ValueError(_("no FEN tag sets a problem"))
                problem = Position(
                    game.start(rules),
                    printable(_("game {number}", number=game.number)),
                    game.first_move_number,
                    keys=game.moves[:1],
                    # What can be read of a broken line is not the author's solution.
                    author=None if game.error else AuthorLine.from_game(game),
                )
                problem = prepare(problem)
            except ValueError as error:
                failure = failure or _("game {number}: {error}", number=game.number, error=error)
            else:
                yield problem
            if failure:
                self._inputs.fail(entry, failure)
                self.unreadable += 1
