"""A game against the computer, and how the study that was made of it follows it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from damcore import VARIANTS
from damcore.coach import Verdict
from damcore.levels import FULL_STRENGTH
from damcore.pdn import Game, Node, Variation
from damcore_support.catalogue import ENGLISH, _, translated

from .._messages import Json, converted
from .study import read_game

Level = Annotated[int, Meta(ge=1, le=FULL_STRENGTH)]
_LOSSES = {"white": "0-2", "black": "2-0"}


class _Played(Struct):
    game: Json
    side: Literal["white", "black"]
    level: Level
    resigned: bool = False


class _Notes(Struct):
    verdicts: dict[str, Verdict] = {}  # by ply


def played_game(content: Json, notes: Json, lang: str = ENGLISH) -> Game:
    """With its players, its result and the coach's verdicts."""
    played, verdicts = converted(content, _Played), converted(notes, _Notes).verdicts
    game = read_game(played.game)
    computer = _("damcore (Level {level})", level=played.level)
    tags = {"Date": game.tags["Date"]} if "Date" in game.tags else {}
    for side in _LOSSES:
        tags[side.title()] = translated(_("You") if side == played.side else computer, lang)
    ending = Game.from_board(game.end(), tags)
    loss = VARIANTS[game.variant].written_result(_LOSSES[played.side])
    game.result = loss if played.resigned else ending.result
    game.tags = ending.tags | game.tags | {"Result": game.result}
    for ply, node in enumerate(game.main_line.nodes, start=1):
        if verdict := verdicts.get(str(ply)):
            node.data = {"verdict": verdict.value}
    return game


def as_played(game: Game) -> Json:
    """What `played_game` was made of: only the start and the moves."""
    tags = {name: game.tags[name] for name in ("Date", "DrawRules", "FEN") if name in game.tags}
    lines = [{"nodes": [{"move": str(move)} for move in game.moves]}]
    return game.to_json() | {"tags": tags, "result": "*", "lines": lines}


def catch_up(study: Game, played: Game) -> None:
    """Makes the game as it is now the main line. All else in the study stays, as variations."""
    nodes = study.main_line.nodes
    for ply, source in enumerate(played.main_line.nodes):
        if ply and nodes[ply - 1].setup:
            end_main_line(study, ply)
        if ply == len(nodes):
            nodes += _take_tried(nodes[-1], source) if nodes else [source]
        elif nodes[ply].move != source.move:
            study.promote_to_main(study.add_variation([source.move], nodes[ply])[0])
        nodes[ply].data = nodes[ply].data or source.data
    end_main_line(study, len(played.moves))
    if study.moves == played.moves:
        study.result = study.tags["Result"] = played.result
    study.tags = played.tags | study.tags


def end_main_line(game: Game, plies: int) -> None:
    """What follows becomes a variation that repeats the last move, as PDN has no other way."""
    nodes = game.main_line.nodes
    if plies and (len(nodes) > plies or nodes[-1].setup):
        last = nodes[plies - 1]
        last.variations += (Variation([Node(last.move, setup=last.setup), *nodes[plies:]]),)
        last.setup = None
        del nodes[plies:]


def _take_tried(last: Node, following: Node) -> list[Node]:
    """The line that goes on from the end of a study: the one that was tried there, if any."""
    for line in last.variations:
        moves = [node.move for node in line.nodes[:2]]
        if moves == [last.move, following.move] and not line.nodes[0].setup:
            last.variations = tuple(other for other in last.variations if other is not line)
            last.comments += line.comments + line.nodes[0].comments + line.comments_after
            return line.nodes[1:]
    return [following]
