"""The engine in the words of the chess protocol UCI."""

import itertools
import re
from typing import IO

from damcore_support.catalogue import _
from damcore_support.checks import quoted, read_count, read_real

from ..board import Board, Move
from ..engine.analysis import Analysis, Line
from ..pieces import WHITE
from ..play._clock import Limits
from ..play._settings import SETTINGS, Number, Setting, Settings, setting_key
from ._controller import Request
from ._dialect import Dialect
from ._lines import engine_version, plain_ascii

CLEAR_HASH = "Clear Hash"
EMPTY = "<empty>"
_OPTION_NAMES = {
    "variant": "UCI_Variant",
    "book": "OwnBook",
    "multipv": "MultiPV",
    "show-wdl": "UCI_ShowWDL",
}
_COUNTS = ("depth", "nodes", "mate", "movestogo")
_MILLISECONDS = ("movetime", "wtime", "btime", "winc", "binc")
_GO_WORDS = (*_COUNTS, *_MILLISECONDS, "searchmoves", "infinite", "ponder")


def serve_uci(commands: IO[bytes], replies: IO[bytes], settings: Settings) -> None:
    """Be the engine, until `quit` or the end of the commands."""
    Uci(replies, settings).serve(commands)


class Uci(Dialect):
    POSITION_COMMAND = "position"
    read_move = staticmethod(Board.parse_move)

    def __init__(self, output: IO[bytes], settings: Settings) -> None:
        super().__init__(output, settings)
        self._commands = {
            "uci": lambda _: self._introduce(),
            "isready": lambda _: self._confirm_ready(),
            "setoption": self._set_option,
            "ucinewgame": lambda _: self._controller.new_game(),
            "position": self._position,
            "go": self._go,
            "ponderhit": lambda _: self._controller.ponder_hit(),
            "stop": lambda _: self._controller.stop(),
            "debug": lambda _: None,
            "register": lambda _: None,
        }

    def _find_command(self, text: str) -> tuple[str, str]:
        """UCI asks to skip unknown words and read on."""
        for word in re.finditer(r"\S+", text):
            if (command := word[0].lower()) in self._commands or command == "quit":
                return command, text[word.end() :].strip()
        self.problem(_("unknown command {command}", command=quoted(text.split()[0])))
        return "", ""

    def _introduce(self) -> None:
        self._output.write(
            f"id name damcore {engine_version()}",
            "id author damcore developers",
            *(_declaration(setting, self._controller.settings) for setting in SETTINGS),
            f"option name {CLEAR_HASH} type button",
            "uciok",
        )

    def _confirm_ready(self) -> None:
        self._controller.tell_notices()
        self._output.write("readyok")

    def _set_option(self, text: str) -> None:
        name, value = _split_at("value", text)
        name = _split_at("name", name)[1]
        if not name:
            raise ValueError(_("write setoption name NAME value VALUE"))
        if setting_key(name) == setting_key(CLEAR_HASH):
            self._controller.new_game()
        else:
            self._configure(name, "" if value == EMPTY else value)

    def _position(self, text: str) -> None:
        start, moves = _split_at("moves", text)
        before, fen = _split_at("fen", start)
        is_start = "startpos" in before.lower().split()
        # Unknown words are skipped, but not what may be a move or a part of the position.
        if is_start == bool(fen) or re.search("[0-9:]", before):
            raise ValueError(_("write position startpos or position fen FEN, and then any moves"))
        moves = re.sub(r"(?<![^\s,])[0-9]+\.+|,", " ", moves)  # as in a line that `analyse` prints
        self._set_position(None if is_start else fen, moves.split())

    def _go(self, text: str) -> None:
        board = self._board_to_search()
        self._controller.go(board, _request(text, board))

    def progress(self, analysis: Analysis) -> None:
        effort = (
            f"nodes {analysis.nodes} nps {int(analysis.nodes / max(analysis.seconds, 1e-6))} "
            f"time {round(analysis.seconds * 1000)}"
        )
        self._output.write(
            *(
                f"info depth {analysis.depth} seldepth {analysis.selective_depth} multipv {rank} "
                f"score {self._score(line)} {effort} pv {' '.join(map(str, line.pv))}"
                for rank, line in enumerate(analysis.lines, start=1)
            )
        )

    def _score(self, line: Line) -> str:
        score = f"cp {round(line.score * 100)}"
        if line.plies_to_win is not None:
            moves = (abs(line.plies_to_win) + 1) // 2
            score = f"mate {moves if line.plies_to_win > 0 else -moves}"
        if wdl := self._wdl(line):
            score += f" wdl {wdl}"
        if line.proof == "upper_bound":  # of the distance: the winner may do better still
            score += " lowerbound" if line.score > 0 else " upperbound"
        return score

    def answer(self, line: list[Move]) -> None:
        self._output.write(f"bestmove {' ponder '.join(map(str, line[:2])) or '(none)'}")

    def problem(self, message: str) -> None:
        self.notice(f"error: {message}")

    def notice(self, message: str) -> None:
        self._output.write(f"info string {plain_ascii(message)}")


def _split_at(word: str, text: str) -> tuple[str, str]:
    before, *after = re.split(rf"(?<!\S){word}(?!\S)", text, maxsplit=1, flags=re.IGNORECASE)
    return before.strip(), "".join(after).strip()


def _request(text: str, board: Board) -> Request:
    words = text.lower().split()
    after = dict(itertools.pairwise([*words, ""]))
    counts = {name: read_count(name, after[name]) for name in _COUNTS if name in after}
    seconds = {name: read_real(name, after[name]) / 1000 for name in _MILLISECONDS if name in after}
    own, other = ("w", "b") if board.turn == WHITE else ("b", "w")
    limits = Limits(
        depth=counts.get("depth", 2 * counts["mate"] if "mate" in counts else None),
        nodes=counts.get("nodes"),
        move_time=seconds.get("movetime"),
        # Given only the opponent's clock, it must still answer by itself.
        clock=seconds.get(f"{own}time", seconds.get(f"{other}time")),
        increment=seconds.get(f"{own}inc", 0),
        moves_to_go=counts.get("movestogo"),
    )
    infinite, pondering = "infinite" in words, "ponder" in words
    moves = _search_moves(words, board)
    return Request(Limits() if infinite else limits, infinite, pondering, infinite, moves)


def _search_moves(words: list[str], board: Board) -> list[Move] | None:
    if "searchmoves" not in words:
        return None
    following = words[words.index("searchmoves") + 1 :]
    texts = itertools.takewhile(lambda word: word not in _GO_WORDS, following)
    return [board.parse_move(text) for text in texts] or None


def _declaration(setting: Setting, settings: Settings) -> str:
    name = _OPTION_NAMES.get(setting.name, setting.name.replace("-", " ").title())
    kind, value = setting.kind, setting.text(settings)
    if isinstance(kind, Number):
        return f"option name {name} type spin default {value} min {kind.lowest} max {kind.highest}"
    if isinstance(kind, tuple):
        return f"option name {name} type combo default {value} var {' var '.join(kind)}"
    kind_name = "check" if kind is bool else "string"
    return f"option name {name} type {kind_name} default {value or EMPTY}"
