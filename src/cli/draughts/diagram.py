"""`damcore diagram`"""

import itertools
from collections.abc import Iterator

import click

from damcore import Board
from damcore.diagrams import MOST_IN_A_PDF, Diagram, render, save
from damcore.draws import DRAW_RULES
from damcore.pdn import Game
from damcore_support.catalogue import _, capitalised

from ..batch import SOME_FAILED, check_outputs
from ..options import count_option, encoding_option
from ..output import print_file, printable
from ._game_choice import chosen_games
from ._options import if_given, moves_option, variant_option
from ._pdn_input import Inputs, players
from ._sources import Source, file_among, is_pdn

MAX_NAME = 120


@click.command("diagram")
@click.argument("fen", nargs=-1, metavar="[FEN | FILE]")
@click.option(
    "-o", "--output", required=True, metavar="OUT", help="An .svg, .png or .pdf; - prints SVG."
)
@click.option("--caption", metavar="TEXT", help="Under one diagram, or above a sheet.")
@click.option(
    "--arrow", "arrows", multiple=True, metavar="MOVE", help="As in 32-28; may be repeated."
)
@click.option("--numbers", is_flag=True, help="Number the squares.")
@click.option("--black-and-white", "--bw", is_flag=True, help="For print without colour.")
@click.option("--flip", is_flag=True, help="Turn the board round.")
@moves_option
@count_option("--game games", "Only game N of the file; may be repeated.", multiple=True)
@click.option(
    "--move",
    metavar="N[...]",
    help="Of a game: before move 24, or 24... for the reply; or start, or end.  "
    "[default: the start if a FEN tag sets it, else the end]",
)
@encoding_option
@variant_option
def command(
    fen: tuple[str, ...],
    output: str,
    caption: str | None,
    arrows: tuple[str, ...],
    numbers: bool,
    black_and_white: bool,
    flip: bool,
    moves: str,
    games: tuple[int, ...],
    move: str | None,
    encoding: str | None,
    variant: str,
) -> int:
    """Draw a position (default: the start). A PDN file, or a FEN a line, gives a sheet.

    \b
    Examples:
      damcore diagram "W:W27,28,32:B17,18,19" --arrow 28-22 --caption "White to move" -o one.png
      damcore diagram problems.pdn --numbers --black-and-white -o sheet.pdf
    """
    path = file_among(fen)
    if len(fen) == 1 and fen[0].lower().endswith((".txt", ".fen", ".csv", ".epd")):
        path = fen[0]
    check_outputs([path], [output])
    source = Source(moves, variant, DRAW_RULES[0], encoding, jobs=None, scheduler=None)
    if not path:
        if games or move is not None:
            raise click.UsageError(_("--game and --move need a PDN file"))
        named, status = [(source.typed(fen).board, "")], 0
    elif is_pdn(path) or games or move is not None:
        inputs = Inputs([path], if_given("variant"), encoding)
        # One more than fits is enough to be refused, however long the file is.
        named = list(itertools.islice(_of_games(inputs, games, move, moves), MOST_IN_A_PDF + 1))
        status = inputs.status
    else:
        positions = itertools.islice(source.listed(path), MOST_IN_A_PDF + 1)
        named = [(position.board, position.name) for position in positions]
        status = SOME_FAILED if source.unreadable else 0

    is_sheet, diagrams = len(named) > 1, []
    for number, (board, name) in enumerate(named, start=1):
        if is_sheet:
            text = _caption(board, f"{number}. {name}")
        elif caption is not None:
            text = caption
        else:
            text = _caption(board, name) if path else ""
        diagrams.append(Diagram(board, text, arrows, flip))
    title, colour = caption if caption and is_sheet else "", not black_and_white
    if output == "-":
        print_file(render(diagrams, title=title, numbers=numbers, colour=colour).decode() + "\n")
    else:
        save(diagrams, output, title=title, numbers=numbers, colour=colour)
    return status


def _of_games(
    inputs: Inputs, numbers: tuple[int, ...], move: str | None, moves: str
) -> Iterator[tuple[Board, str]]:
    for entry in chosen_games(inputs, numbers):
        game = entry.game
        inputs.warn(entry)
        if game.error:
            inputs.fail(entry, game.error)
            continue
        try:
            board = _board_in(game, move)
            board.push_line(moves)
        except ValueError as error:
            inputs.fail(entry, _("game {number}: {error}", number=game.number, error=error))
        else:
            names = (players(game), game.tags.get("Event", ""))
            yield board, next((name for name in names if name.strip("?- ")), "")


def _board_in(game: Game, move: str | None) -> Board:
    """The end of a problem would give its solution away."""
    if move is None:
        is_problem = game.start() != Board(None, game.variant, game.draw_rules)
        move = "start" if is_problem else "end"
    if move.lower() == "start":
        return game.start()
    return game.end() if move.lower() == "end" else game.before(move)


def _caption(board: Board, name: str) -> str:
    to_move = capitalised(_("{side} to move", side=board.turn.title))
    name = printable(name)
    return f"{name[: MAX_NAME - 1] + '…' if len(name) > MAX_NAME else name}\n{printable(to_move)}"
