"""A game against the computer as a study, and as an addition to the study made of it before."""

from damcore import Color
from damcore.coach import Verdict
from damcore.levels import FULL_STRENGTH
from damcore.pdn import Game

from .._messages import Fields, Json
from .boards import read_board
from .study import Study, move_number_in

_NAMES = {"en": ("You", "damcore (Level {})"), "nl": ("Jij", "damcore (Niveau {})")}
_SIDES = {str(side).lower(): side for side in Color}
_LOSSES = {"white": "0-2", "black": "2-0"}


def study_of_game(content: Json, notes: Json, lang: str) -> Study:
    fields = Fields(content)
    board, side = read_board(fields, "drawRules"), fields.one_of("side", tuple(_SIDES))
    player, computer = _NAMES[lang]
    level = fields.number("level", 1, FULL_STRENGTH)
    names = {each: player if each == _SIDES[side] else computer.format(level) for each in Color}
    tags = {"Date": fields.text("date")} if "date" in fields else {}
    tags |= {str(each): name for each, name in names.items()}
    game = Game.from_board(board, tags, _LOSSES[side] if fields.flag("resigned") else None)
    study = Study.from_game(game, board.draw_rules)
    # As it was given, with its move counts.
    study.fen = fields.text("fen", "") or None
    study.first_number = move_number_in(study.fen)
    verdicts = Fields(notes).part("verdicts")
    for ply, point in enumerate(study.root.line()):
        if ply and str(ply) in verdicts:
            point.coach = {"verdict": verdicts.one_of(str(ply), tuple(Verdict))}
    return study


def catch_up(study: Study, played: Study) -> None:
    """Makes the game as it is now the main line. All else in the study stays, as variations."""
    for point, _ in study.root.walk():
        point.is_end = False
    point = study.root
    for source in played.root.line()[1:]:
        following = point.child(source.move)
        point.children.remove(following)
        point.children.insert(0, following)
        point = following
        point.coach, point.is_end = point.coach or source.coach, source.is_end
    study.tags = played.tags | study.tags | {"Result": played.tags["Result"]}
