"""FEN and PDN into and out of the analysis board."""

import io
import re
from itertools import islice

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from damcore import Board, InvalidFenError
from damcore.board import MAX_FEN_LENGTH
from damcore.files import decoded
from damcore.pdn import Game, Node, Variation, format_game, parse_games
from damcore.variants import INTERNATIONAL, VARIANTS

from ._boards import MAX_PLIES, play_all, read_board
from ._messages import Fields, Json, answer, read_bytes, read_fields

MAX_GAMES = 500
# Text that is no position and begins like this was meant as one all the same.
_LIKE_A_FEN = re.compile(r"\W*(FEN\W*)?[WBZ] ?(:|K?[0-9])|\W*(\w+/){7}", re.IGNORECASE)
_LIKE_A_GAME = re.compile(r"\]\s*\S|[0-9]x[0-9]|\s[0-9]+\.")


async def import_games(request: Request) -> Response:
    """The body is a FEN or PDN, as pasted or as saved. What is wrong with it is no failure."""
    variant = Fields(dict(request.query_params)).one_of(
        "variant", tuple(VARIANTS), INTERNATIONAL.name
    )
    text = decoded(io.BytesIO(await read_bytes(request))).read()
    return answer(await run_in_threadpool(_imported, text, variant))


def _imported(text: str, variant: str) -> Json:
    try:
        return {"games": [_record(Game.from_board(_position(text, variant)))], "more": False}
    except InvalidFenError as error:
        if _LIKE_A_FEN.match(text[:MAX_FEN_LENGTH]) and not _LIKE_A_GAME.search(text):
            return {"games": [{"problem": str(error)}], "more": False}
    games = list(islice(parse_games(text), MAX_GAMES + 1))
    if len(games) == 1 and "GameType" not in games[0].tags:
        # A few moves may fit both boards; the one on the screen is then meant.
        games = [game for game in parse_games(text, variant) if not game.error] or games
    return {"games": [_record(game) for game in games[:MAX_GAMES]], "more": len(games) > MAX_GAMES}


def _position(text: str, variant: str) -> Board:
    """On the board that is in use, or else on the one that it fits."""
    try:
        return Board(text, variant)
    except InvalidFenError:
        if VARIANTS[variant].size == INTERNATIONAL.size:
            raise
        return Board(text, INTERNATIONAL.name)


def _record(game: Game) -> Json:
    if game.error:
        return {"tags": game.tags, "problem": str(game.error)}
    nodes = game.main_line.nodes
    if len(nodes) > MAX_PLIES:
        return {"tags": game.tags, "problem": f"game {game.number} has over {MAX_PLIES:,} plies"}
    # The board shows one unbroken line, so it ends where the game is set up anew.
    shown = next((nodes[: index + 1] for index, node in enumerate(nodes) if node.setup), nodes)
    comments = [game.main_line.comments, *(node.comments for node in shown)]
    return {
        "tags": game.tags,
        "variant": game.variant,
        "fen": game.start_fen,
        "first_number": game.first_move_number,
        "moves": [str(node.move) for node in shown],
        "marks": [node.mark for node in shown],
        "comments": [" ".join(texts) for texts in comments],
        "is_cut": len(shown) < len(nodes),
        "source": format_game(game),
    }


async def export_game(request: Request) -> Response:
    """PDN of the moves and the `branch` from them, on top of all that their `source` holds."""
    return answer({"pdn": await run_in_threadpool(_exported, await read_fields(request))})


def _exported(fields: Fields) -> str:
    board = read_board(fields)
    tags = fields.part("tags")
    known = {name: tags.text(name) for name in ("White", "Black", "Date", "Result") if name in tags}
    game = Game.from_board(board, known)
    if source := fields.text("source", ""):
        game = _continued(source, board) or game
    branch, nodes = fields.part("branch"), game.main_line.nodes
    if moves := branch.texts("moves", MAX_PLIES):
        ply = branch.number("ply", 0, board.ply - 1)
        while board.ply > ply:
            board.pop()
        nodes[ply].variations += (Variation([Node(move) for move in play_all(board, moves)]),)
    return format_game(game)


def _continued(source: str, board: Board) -> Game | None:
    """The imported game, with the moves that were added at its end."""
    game = next(parse_games(source, board.variant), None)
    if game is None or game.error or game.start(board.draw_rules) != board.root():
        return None
    shared = min(len(game.moves), board.ply)
    if game.moves[:shared] != board.move_stack[:shared]:
        return None
    game.main_line.nodes += map(Node, board.move_stack[shared:])
    return game
