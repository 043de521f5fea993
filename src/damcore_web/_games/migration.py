"""What damcore 0.1.0 kept in the browser, as entries of the list."""

import klaverjas
from damcore import Board
from damcore.coach import Verdict
from damcore.pdn import Game, parse_games

from .._draughts.boards import MAX_PLIES, play_all, read_board
from .._draughts.study import Study
from .._draughts.tree import Point
from .._messages import Fields, Json
from .store import Entry, digest

_GAME_FIELDS = ("variant", "fen", "side", "level", "drawRules", "moves", "resigned")


def entry_of(slot: str, record: Fields) -> Entry | None:
    """None for a board on which nothing was done. `slot` is as in "game/american"."""
    kind = slot.partition("/")[0]
    wanted = {"game": "damcore draughts game", "study": "damcore study"}
    record.one_of("format", [wanted.get(kind, "damcore card match")])
    record.number("version", 1, 1)
    if kind not in wanted:
        level = record.one_of("level", klaverjas.LEVELS)
        return Entry(id=record.text("id"), kind=kind, content={"level": level})
    if not (record.texts("moves", MAX_PLIES) or "fen" in record or "source" in record):
        return None
    if kind == "game":
        content: Json = {name: record.record.get(name) for name in _GAME_FIELDS}
        notes: Json = {"verdicts": record.part("verdicts").record}
    else:
        study, shown = study_of(record, read_board(record, "drawRules"))
        place = study.root.place_of(shown)
        content, notes = study.content(), {"place": place, "flipped": record.flag("flipped")}
    return Entry(id=digest(kind, content), kind=kind, content=content, notes=notes)


def study_of(record: Fields, board: Board) -> tuple[Study, Point]:
    """Of an imported `source`, the moves on `board` and one `branch`; and the point on show."""
    tags = record.part("tags")
    game = next(parse_games(record.text("source", ""), board.variant), None)
    if game is None or game.error or game.start(board.draw_rules) != board.root():
        game = Game.from_board(board, {name: tags.text(name) for name in tags.record})
    study = Study.from_game(game, board.draw_rules)
    line = [study.root]
    for ply, move in enumerate(board.move_stack, start=1):
        line.append(line[-1].child(move))
        if "kind" in (mark := record.part("marks").part(str(ply))):
            line[-1].coach = {"verdict": mark.one_of("kind", tuple(Verdict))}
    branch = record.part("branch")
    if moves := branch.texts("moves", MAX_PLIES):
        aside = line[: branch.number("ply", 0, board.ply - 1) + 1]
        while board.ply >= len(aside):
            board.pop()
        for move in play_all(board, moves):
            aside.append(aside[-1].child(move))
        line = aside if record.flag("isOnBranch") else line
    return study, line[min(record.number("ply", 0, MAX_PLIES, 0), len(line) - 1)]
