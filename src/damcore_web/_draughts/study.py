"""A study: a `pdn.Game` in its JSON form, with what the analysis board keeps beside it."""

import re

from msgspec import Struct

from damcore import VARIANTS, Board
from damcore.coach import Verdict
from damcore.pdn import Game
from damcore_support.catalogue import _

from .._messages import Asked, Json, converted
from .boards import MAX_PLIES, step

MAX_MOVES = 10_000
UNFINISHED = "*"
_UNKNOWN_NAME = re.compile(r"[?.*\s-]*")


class Original(Struct):
    """The main line as it was given. Its result holds for that line only."""

    moves: str
    result: str
    is_played: bool


class Study(Struct):
    game: Json
    original: Original


class About(Asked, kw_only=True):
    game: Json


class Judged(Struct):
    """What the server reads of the `data` of a node."""

    verdict: Verdict
    text: str = ""


def read_game(record: Json) -> Game:
    """Raises ValueError unless it is a game that the page can show."""
    game = Game.from_json(record)
    require_small(record)
    for node in game.walk():
        if node.data:
            converted(node.data, Judged)
    return game


def require_small(record: Json) -> None:
    starts: list[int] = []
    count = longest = 0
    for line in record["lines"]:
        starts.append(starts[line["parent"]] + line["at"] if starts else 0)
        length = len(line.get("nodes", ()))
        count, longest = count + length, max(longest, starts[-1] + length)
    # A line may start by repeating a move, which the page does not count.
    if longest > MAX_PLIES or count - len(starts) >= MAX_MOVES:
        message = _("the game has over {plies:,} plies, or {moves:,} with its variations")
        raise ValueError(message.format(plies=MAX_PLIES, moves=MAX_MOVES))


def content_of(game: Game) -> Json:
    return {"game": game.to_json(), "original": original_of(game)}


def original_of(game: Game) -> Json:
    has_players = any(is_known(game.tags.get(side, "")) for side in ("White", "Black"))
    is_played = bool(game.moves) and (has_players or game.result != UNFINISHED)
    return {"moves": _moves_text(game), "result": game.result, "is_played": is_played}


def drawing_of(record: Json) -> Json:
    """How to draw each move, by "FEN MOVE", and each set-up, by its FEN as it is given."""
    game = Game.from_json(record)
    main, steps = record["lines"][0], dict[str, Json]()

    def set_up(key: str, fen: str | None) -> Board:
        board = Board(fen, game.variant)
        steps[key] = {"fen": board.fen(), "setup": fen}
        return board

    start = set_up(main.get("setup") or game.tags.get("FEN", ""), game.start_fen)
    before: list[list[str]] = []
    for line in record["lines"]:
        if not before:
            board = start
        elif setup := line.get("setup"):
            board = set_up(setup, setup)
        else:
            board = Board(before[line["parent"]][line["at"]], game.variant)
        before.append(fens := [])
        for node in line.get("nodes", ()):
            fens.append(board.fen())
            steps[f"{fens[-1]} {node['move']}"] = step(board.push(node["move"]), board)
            if setup := node.get("setup"):
                board = set_up(setup, setup)
    return {"steps": steps, "draw_rules": game.draw_rules}


def game_of(study: Study) -> Game:
    """A main line that the user has played to its end gets its result."""
    game = read_game(study.game)
    if _moves_text(game) != study.original.moves and (outcome := game.end().outcome()):
        game.result = VARIANTS[game.variant].written_result(outcome.result)
    return game


def is_known(name: str) -> bool:
    return not _UNKNOWN_NAME.fullmatch(name)


def _moves_text(game: Game) -> str:
    return " ".join(map(str, game.moves))
