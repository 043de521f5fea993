"""FEN and PDN into and out of the analysis board."""

import io
import re
from contextlib import suppress
from itertools import islice

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from damcore import Board, InvalidFenError
from damcore.board import MAX_FEN_LENGTH
from damcore.pdn import Game, format_game, parse_games
from damcore.variants import INTERNATIONAL, VARIANTS
from damcore_support.decoding import decoded

from .._games.migration import study_of
from .._messages import MAX_STUDY_BYTES, Fields, Json, answer, read_bytes, read_fields
from .boards import MAX_PLIES, read_board
from .causes import cause_in_game, cause_in_set_up, cause_of
from .exercises import exercise_in, games_in_json
from .study import Study
from .tree import MAX_POINTS

MAX_GAMES = 500
# Text that is no position and begins like this was meant as one all the same.
_LIKE_A_FEN = re.compile(r"\W*(FEN\W*)?[WBZ] ?(:|K?[0-9])|\W*(\w+/){7}", re.IGNORECASE)
_LIKE_A_GAME = re.compile(r"\]\s*\S|[0-9]x[0-9]|\s[0-9]+\.")
_MOVE_COUNTS = re.compile(r": ?([HF]) ?([0-9]{1,5})\b", re.IGNORECASE)
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f\x7f-\x9f\ufffd]")
_LEAST_SHARE_OF_TEXT = 0.98
_PROBLEMS = {
    "binary": {"en": "it is not a text file", "nl": "het is geen tekstbestand"},
    "long": {
        "en": f"the game has over {MAX_PLIES:,} plies, or {MAX_POINTS:,} with its variations",
        "nl": f"de partij heeft meer dan {MAX_PLIES} halve zetten, of {MAX_POINTS} met varianten",
    },
}


async def import_games(request: Request) -> Response:
    """The body is a FEN or PDN, as pasted or as saved. What is wrong with it is no failure."""
    query = Fields(dict(request.query_params))
    variant = query.one_of("variant", tuple(VARIANTS), INTERNATIONAL.name)
    text = decoded(io.BytesIO(await read_bytes(request))).read()
    games = await run_in_threadpool(_imported, text, variant, query.lang)
    return answer({"games": games[:MAX_GAMES], "more": len(games) > MAX_GAMES})


def _imported(text: str, variant: str, lang: str) -> list[Json]:
    if len(_NOT_TEXT.sub("", text.rstrip("\0"))) < _LEAST_SHARE_OF_TEXT * len(text.rstrip("\0")):
        return [{"problem": _PROBLEMS["binary"][lang]}]
    with suppress(ValueError):
        return [_record(game, lang) for game in islice(games_in_json(text, variant), MAX_GAMES + 1)]
    try:
        return [_record(_game_from(text, variant), lang)]
    except InvalidFenError as error:
        if _LIKE_A_FEN.match(text[:MAX_FEN_LENGTH]) and not _LIKE_A_GAME.search(text):
            return [{"problem": cause_of(error, lang)}]
    games = list(islice(parse_games(text), MAX_GAMES + 1))
    if len(games) == 1 and "GameType" not in games[0].tags:
        # A few moves may fit both boards; the one on the screen is then meant.
        games = [game for game in parse_games(text, variant) if not game.error] or games
    if not any(game.tags or game.moves for game in games):
        # Other text falls apart into pieces, which are no games to choose from.
        games = [game for game in games if game.error][:1]
    return [_record(game, lang) for game in games]


def _game_from(fen: str, variant: str) -> Game:
    """With the move counts, of which a board keeps only what bears on the rules."""
    board = _position(fen, variant)
    game = Game.from_board(board)
    if counts := "".join(f":{name.upper()}{count}" for name, count in _MOVE_COUNTS.findall(fen)):
        pieces, plus, king_runs = board.fen().partition(":+")
        game.tags["FEN"] = pieces + counts + plus + king_runs
    return game


def _position(text: str, variant: str) -> Board:
    """On the board that is in use, or else on the one that it fits."""
    try:
        return Board(text, variant)
    except InvalidFenError:
        if VARIANTS[variant].size == INTERNATIONAL.size:
            raise
        return Board(text, INTERNATIONAL.name)


def _record(game: Game, lang: str) -> Json:
    if game.error:
        return {"tags": game.tags, "problem": cause_in_game(game, lang)}
    nodes = game.main_line.nodes
    if len(nodes) > MAX_PLIES or sum(1 + bool(node.setup) for node in game.walk()) >= MAX_POINTS:
        return {"tags": game.tags, "problem": _PROBLEMS["long"][lang]}
    # The `source` is the whole game. The `moves` are one unbroken line, up to any new set-up.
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
        "exercise": exercise_in(game),
        "warnings": [cause_of(warning, lang) for warning in game.warnings],
    }


async def new_study(request: Request) -> Response:
    """Of the `source` of an imported game, or else of a position."""
    return answer(await run_in_threadpool(_new_study, await read_fields(request, MAX_STUDY_BYTES)))


def _new_study(fields: Fields) -> Json:
    try:
        board = read_board(fields)
    except InvalidFenError as error:
        return {"problem": cause_in_set_up(error, fields.lang)}
    game = next(parse_games(fields.text("source", ""), board.variant), Game.from_board(board))
    if game.error:
        raise game.error
    content = Study.from_game(game, board.draw_rules).content()
    try:
        return {"content": content, "steps": Study.read(Fields(content)).steps}
    except ValueError:
        return {"problem": _PROBLEMS["long"][fields.lang]}


async def export_game(request: Request) -> Response:
    """PDN of a `study`; or of `moves` and a `branch`, on top of all that their `source` holds."""
    fields = await read_fields(request, MAX_STUDY_BYTES)
    return answer({"pdn": await run_in_threadpool(_exported, fields)})


def _exported(fields: Fields) -> str:
    if "study" in fields:
        return format_game(Study.read(fields.part("study")).game(fields.text("title", "")))
    return format_game(study_of(fields, read_board(fields))[0].game())
