"""FEN and PDN into and out of the analysis board."""

import io
import re
from contextlib import suppress
from itertools import chain, islice

from starlette.responses import Response

from damcore import Board, InvalidFenError
from damcore.board import MAX_FEN_LENGTH
from damcore.diagrams import FORMATS, Diagram, render
from damcore.games import for_export
from damcore.pdn import Game, format_game, parse_games
from damcore.variants import INTERNATIONAL, VARIANTS
from damcore_support.catalogue import _, translated
from damcore_support.decoding import ENCODINGS, DecodedText, decoded

from .._messages import Asked, Json
from .boards import Position, first_move_number
from .exercises import exercise_in, games_in_json
from .study import Study, content_of, drawing_of, game_of, read_game, require_small

MAX_GAMES = 500
_EXCERPT = 80
# Text that is no position and begins like this was meant as one all the same.
_LIKE_A_FEN = re.compile(r"\W*(FEN\W*)?[WBZ] ?(:|K?[0-9])|\W*(\w+/){7}", re.IGNORECASE)
_LIKE_A_GAME = re.compile(r"\]\s*\S|[0-9]x[0-9]|\s[0-9]+\.")
_MOVE_COUNTS = re.compile(r": ?([HF]) ?([0-9]{1,5})\b", re.IGNORECASE)
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f\x7f-\x9f\ufffd]")
_LEAST_SHARE_OF_TEXT = 0.98


class Import(Position, kw_only=True):
    encoding: str = ""


class Origin(Position, kw_only=True):
    game: Json | None = None


class Export(Asked, kw_only=True):
    study: Study
    title: str = ""


class Drawn(Position, kw_only=True):
    format: str = "svg"
    caption: str = ""
    arrows: str = ""
    flipped: bool = False
    numbers: bool = False
    colour: bool = True


def diagram(asked: Drawn) -> Response:
    arrows, board = [asked.arrows], asked.board()
    drawn = Diagram(board, caption=asked.caption, arrows=arrows, flipped=asked.flipped)
    content = render(drawn, asked.format, numbers=asked.numbers, colour=asked.colour)
    return Response(content, media_type=FORMATS[asked.format])


def import_games(asked: Import, content: bytes) -> Json:
    """A FEN or PDN, as pasted or as saved. What is wrong with it is no failure."""
    file = decoded(io.BytesIO(content), asked.encoding or None, notify=lambda _text: None)
    games = _imported(file.read(), asked.board(), asked.lang)
    found: Json = {"games": games[:MAX_GAMES], "more": len(games) > MAX_GAMES}
    if asked.encoding or file.encoding != "UTF-8" or file.misfits:
        found["decoding"] = decoding_of(file, asked.lang)
    return found


def decoding_of(file: DecodedText, lang: str) -> Json:
    return {
        "taken": file.encoding,
        "choices": list(dict.fromkeys([*ENCODINGS, file.encoding])),
        "misfits": [translated(misfit, lang) for misfit in file.misfits],
    }


def _imported(text: str, in_use: Board, lang: str) -> list[Json]:
    variant = in_use.variant
    if len(_NOT_TEXT.sub("", text.rstrip("\0"))) < _LEAST_SHARE_OF_TEXT * len(text.rstrip("\0")):
        return [{"problem": translated(_("it is not a text file"), lang)}]
    with suppress(ValueError):
        return [_record(game, lang) for game in islice(games_in_json(text, variant), MAX_GAMES + 1)]
    try:
        return [_record(_game_from(text, in_use), lang)]
    except InvalidFenError as error:
        if _LIKE_A_FEN.match(text[:MAX_FEN_LENGTH]) and not _LIKE_A_GAME.search(text):
            return [{"problem": translated(error, lang)}]
    games = list(islice(parse_games(text), MAX_GAMES + 1))
    if len(games) == 1 and "GameType" not in games[0].tags:
        # A few moves may fit both boards; the one on the screen is then meant.
        games = [game for game in parse_games(text, variant) if not game.error] or games
    if not any(game.tags or game.moves for game in games):
        # Other text falls apart into pieces, which are no games to choose from.
        games = [game for game in games if game.error][:1]
    return [_record(game, lang) for game in games]


def _game_from(fen: str, in_use: Board) -> Game:
    """With the move counts, of which a board keeps only what bears on the rules."""
    board = _position(fen, in_use)
    game = Game.from_board(board)
    if counts := "".join(f":{name.upper()}{count}" for name, count in _MOVE_COUNTS.findall(fen)):
        pieces, plus, king_runs = board.fen().partition(":+")
        game.tags["FEN"] = pieces + counts + plus + king_runs
        game.first_move_number = first_move_number(counts)
    return game


def _position(text: str, in_use: Board) -> Board:
    """On the board that is in use, or else on the one that it fits."""
    try:
        return Board(text, in_use.variant, in_use.draw_rules)
    except InvalidFenError:
        if VARIANTS[in_use.variant].size == INTERNATIONAL.size:
            raise
        return Board(text, INTERNATIONAL.name, in_use.draw_rules)


def _record(game: Game, lang: str) -> Json:
    about: Json = {"tags": game.tags, "variant": game.variant}
    if game.error:
        return about | {"problem": translated(game.error, lang)}
    try:
        require_small(record := game.to_json())
    except ValueError as error:
        return about | {"problem": translated(error, lang)}
    warnings = [translated(warning, lang) for warning in game.warnings]
    # A comment shows whether the encoding is right, where the names do not.
    comments = chain(game.main_line.comments, *(node.comments for node in game.walk()))
    about["excerpt"] = next((text[:_EXCERPT] for text in comments if not text.isascii()), "")
    return about | {"game": record, "exercise": exercise_in(game), "warnings": warnings}


def new_study(asked: Origin) -> Json:
    """Of an imported `game`, or else of a position."""
    try:
        game = read_game(asked.game) if asked.game else Game.from_board(asked.board())
    except InvalidFenError as error:
        return {"problem": translated(error.reason, asked.lang)}
    content = content_of(game)
    return {"content": content, "drawing": drawing_of(content["game"])}


def export_game(asked: Export) -> Json:
    return {"pdn": format_game(for_export(game_of(asked.study), asked.title))}
