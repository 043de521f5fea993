"""The engine as a DXP player: the follower, or the initiator of a series of games."""

import itertools
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic

from damcore_support.catalogue import _
from damcore_support.checks import quoted
from damcore_support.interrupts import uninterrupted

from ...board import Move
from ...engine.analysis import Analysis
from ...play._settings import Settings
from .._controller import Controller, Request
from .._lines import engine_version
from . import _messages as dxp
from ._game import DxpGame, Report
from ._link import Disconnected, Link
from ._messages import Answer, Claim

# How long an initiator waits for an end of game, or its confirmation, that is due.
END_SECONDS = 5


def own_name() -> str:
    return f"damcore {engine_version()}"


class DxpSession:
    """Plays over one connection at a time. `note` gets chat and problems, `report` each game."""

    def __init__(
        self,
        settings: Settings,
        note: Callable[[str], None],
        report: Callable[[Report], None],
        requests: Sequence[dxp.GameRequest],  # the games to initiate; none for a follower
        move_time: float | None,
    ) -> None:
        self._note, self._report, self._move_time = note, report, move_time
        self._controller = Controller(self, settings)
        self._requests, self._initiates = list(reversed(requests)), bool(requests)
        self._requested: dxp.GameRequest | None = None
        self._game: DxpGame | None = None
        self._numbers = itertools.count(1)
        self._deadline: float | None = None
        self._line: list[Move] | None = None  # the engine's answer, from its thread
        self._pondered: Move | None = None

    def run(self, link: Link, leaves_when_told: bool = True) -> None:
        """Raises ConnectionError or ValueError if the games to initiate cannot all be played.

        Unless a follower `leaves_when_told`, it is up to the other side to close the connection.
        """
        self._link, self._leaves_when_told = link, leaves_when_told or self._initiates
        self._awaits_confirmation = self._is_over = False
        try:
            self._request_next_game()
            while not self._is_over:
                self._step()
        except Disconnected:
            if self._requests or self._requested or (self._initiates and self._game):
                raise ConnectionError(_("the other program closed the connection early")) from None
        finally:
            self._drop_search()
            if game := self._game:
                with suppress(Disconnected):
                    self._finish(game, *game.settle(Claim.NONE), is_last=True)

    def progress(self, analysis: Analysis) -> None:
        """DXP has no message for it."""

    def answer(self, line: list[Move]) -> None:
        self._line = line
        self._link.wake()

    def problem(self, message: str) -> None:
        self._note(message)

    notice = problem

    def _step(self) -> None:
        message = self._link.receive(self._deadline)
        if message is not None:
            self._handle(message)
        elif self._game and self._line:
            self._play_own_move(self._game, self._line)
        elif self._deadline and monotonic() >= self._deadline:
            self._deadline = None
            if self._game:
                self._end_if_due(self._game)
            else:
                self._after_game(is_last=False)

    def _handle(self, message: dxp.Message | dxp.Unreadable) -> None:
        game = self._game
        match message:
            case dxp.Chat(words):
                self._note(_("chat: {words}", words=words))
            case dxp.GameRequest():
                self._consider(message)
            case dxp.GameAnswer() if self._requested:
                self._begin_requested_game(self._requested, message)
            case dxp.MoveMessage(_, move) if game and not game.is_our_turn:
                self._play_their_move(game, move)
            case dxp.GameEnd(claim, is_last) if game:
                self._record(game, *game.settle(claim))
                self._say_end(Claim.NONE, is_last)  # an acknowledgement gives no reason
                self._after_game(is_last)
            case dxp.GameEnd(_, is_last) if self._awaits_confirmation:
                self._after_game(is_last)
            case dxp.TakeBack():
                self._take_back(message)
            case dxp.Unreadable():
                self._refuse(message)
            case _:
                self._note(_("ignored {text}: it is out of order", text=quoted(message.text())))

    def _refuse(self, message: dxp.Unreadable) -> None:
        self._note(_("cannot read the message {message}", message=message))
        if message.content.startswith("R"):
            answer = Answer.WRONG_VERSION if message.is_of_another_version else Answer.NOT_THIS_GAME
            self._link.send(dxp.GameAnswer(own_name(), answer))
        elif message.content.startswith("B"):
            self._link.send(dxp.TakeBackAnswer(False))

    def _consider(self, request: dxp.GameRequest) -> None:
        answer = Answer.NO_GAMES if self._initiates else Answer.NOT_THIS_GAME
        try:
            if self._game or self._initiates:
                cause = _("we are playing already") if self._game else _("we initiate too")
                raise ValueError(cause)
            game = self._new_game(request, request.name)
        except ValueError as error:
            self._note(_("refused a game: {error}", error=error))
            self._link.send(dxp.GameAnswer(own_name(), answer))
            return
        self._link.send(dxp.GameAnswer(own_name(), Answer.ACCEPTED))
        self._begin(game)

    def _request_next_game(self) -> None:
        if self._requests:
            self._requested = self._requests.pop()
            self._link.send(self._requested)

    def _begin_requested_game(self, request: dxp.GameRequest, reply: dxp.GameAnswer) -> None:
        if reply.answer != Answer.ACCEPTED:
            raise ValueError(reply.refusal(reply.name or _("the follower")))
        self._requested = None
        self._begin(self._new_game(request, reply.name))

    def _new_game(self, request: dxp.GameRequest, opponent: str) -> DxpGame:
        color = request.follower.opponent if self._initiates else request.follower
        settings = self._controller.settings
        return DxpGame(request, color, opponent or "?", settings, self._move_time)

    def _begin(self, game: DxpGame) -> None:
        self._game, self._awaits_confirmation = game, False
        self._controller.new_game()
        self._take_turn(game)

    def _take_turn(self, game: DxpGame) -> None:
        self._deadline = None
        if not game.is_our_turn:
            if self._initiates and game.board.is_game_over():
                self._deadline = monotonic() + END_SECONDS
        elif not self._end_if_due(game):
            self._controller.go(game.board, Request(game.limits()))

    def _drop_search(self) -> None:
        self._controller.stop()
        self._line = self._pondered = None

    def _play_own_move(self, game: DxpGame, line: list[Move]) -> None:
        self._drop_search()
        self._link.send(dxp.MoveMessage.of(line[0], game.seconds_this_turn))
        game.play(line[0])
        self._take_turn(game)
        if self._controller.settings.ponder and len(line) > 2:
            self._pondered = (board := game.board.copy()).push(line[1])
            self._controller.go(board, Request(game.limits(), pondering=True))

    def _play_their_move(self, game: DxpGame, text: str) -> None:
        try:
            move = game.board.parse_hub_move(text)
        except ValueError as error:
            # The two boards differ from here on, and DXP has no way to ask for another move.
            self._note(str(error))
            self._link.send(dxp.Chat(f"error: {error}"))
            self._finish(game, Claim.NONE, "illegal_move")
            return
        game.play(move)
        if move == self._pondered and not game.reason_to_end():
            self._pondered = self._deadline = None
            self._controller.ponder_hit(game.limits())
        else:
            self._drop_search()
            self._take_turn(game)

    def _take_back(self, request: dxp.TakeBack) -> None:
        game = self._game
        ply = game.ply_of(request) if game else None
        if game is None or ply is None:
            self._link.send(dxp.TakeBackAnswer(False))
            return
        self._drop_search()
        game.go_back(ply)
        self._link.send(dxp.TakeBackAnswer(True))
        self._take_turn(game)

    def _end_if_due(self, game: DxpGame) -> bool:
        if reason := game.reason_to_end():
            self._finish(game, dxp.claim_of(game.board, game.color), reason)
        return reason is not None

    def _finish(self, game: DxpGame, claim: Claim, reason: str, is_last: bool = False) -> None:
        self._record(game, claim, reason)
        self._say_end(claim, is_last)
        self._awaits_confirmation = True
        self._deadline = monotonic() + END_SECONDS if self._initiates else None

    def _record(self, game: DxpGame, claim: Claim, reason: str) -> None:
        self._drop_search()
        report = game.report(next(self._numbers), own_name(), claim, reason)
        with uninterrupted():
            self._game = None
            self._report(report)

    def _say_end(self, claim: Claim, is_last: bool) -> None:
        self._link.send(dxp.GameEnd(claim, is_last or (self._initiates and not self._requests)))

    def _after_game(self, is_last: bool) -> None:
        self._awaits_confirmation, self._deadline = False, None
        if is_last and self._requests:
            self._note(_("the other program wants no more games"))
        if (is_last and self._leaves_when_told) or (self._initiates and not self._requests):
            self._is_over = True
        else:
            self._request_next_game()
