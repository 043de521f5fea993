"""What to say about a sound move. Nothing here finds fault with it."""

from collections.abc import Iterator

from ..judging import material
from ..judging.verdicts import Verdict
from . import endings, wording
from .choice import CLEAR_MARGIN, Choice
from .facts import Fact
from .tactics import Tactic


class Merits(Choice):
    def facts(self, verdict: Verdict, is_hint: bool = False) -> tuple[Fact, ...]:
        ending = (
            endings.game_end(self)
            or endings.lost_already(self)
            or endings.forced_result(self)
            or endings.forced_win_instead(self)
            or endings.coming_draw(self, always=is_hint)
        )
        if facts := tuple(filter(None, [*self._effects(), ending])):
            return facts
        is_level = not self.own_played.pieces_by(material.HORIZON)
        is_quiet = is_level and not self.next.must_capture and not self.played.proof
        kind = "playable" if verdict == Verdict.GOOD else "quiet_best" if is_quiet else "plain_best"
        return (self.fact(kind, self.best.pv),)

    def _effects(self) -> Iterator[Fact]:
        is_compelled = self.move.captured or len(self.board.legal_moves) == 1
        if is_compelled:
            yield self._compulsion()
        if material.crowns(self.board, self.move):
            yield self.fact("crowns", [self.move])
        elif is_compelled:
            return
        elif won := self._won():
            yield from self.tactic_facts("wins", won, midway=self.is_midway)
        elif self.next.must_capture and (self.played.plies_to_win or 0) > 0:
            yield self.fact("winning_sacrifice", material.start_of(self.played.pv))
        else:
            yield from self._parried()
            if self.next.must_capture:
                yield from self._offer()
            elif threat := self.threat(self.next, self.played.score):
                yield self._threat_fact("threatens", threat)

    def _won(self) -> Tactic | None:
        """What the move wins, if the moved piece takes part and the score confirms it."""
        score, tactic = self.played.score, self.own_played.first_gain()
        if tactic is None or tactic.is_forcing:
            return tactic
        if not tactic.is_short or score - material.balance(self.board, self.side) < CLEAR_MARGIN:
            return None
        if tactic.wins_pieces and tactic.free_replies > 1 and score < CLEAR_MARGIN:
            return None  # a level score means that the opponent sacrifices it by choice
        square = self.move.to_square
        takes_part = any(m.from_square == square or square in m.captured for m in tactic.line[1:])
        return tactic if self.next.must_capture or takes_part else None

    def _compulsion(self) -> Fact:
        board, move, count = self.board, self.move, len(self.board.legal_moves)
        if not move.captured:
            kind = "only_move"
        elif count > 1:
            kind = "chosen_capture"
        elif material.has_smaller_capture(board):
            kind = f"forced_{material.majority_rule(board)}"
        else:
            kind = "forced_capture"
        taken = wording.pieces(material.captured_pieces(board, move))
        return self.fact(kind, [move], taken=taken, count=count)

    def _offer(self) -> Iterator[Fact]:
        """The move leaves a piece to be taken."""
        exchange, lost = self.own_played.first_exchange(), self.other_played.win_of_pieces()
        if exchange and exchange.taken == exchange.given:
            yield self.tactic_fact("exchange", exchange)
        elif lost and lost.is_forcing and self.drop < CLEAR_MARGIN:
            yield self.tactic_fact("gives_up", lost)

    def _parried(self) -> Iterator[Fact]:
        threat, sequel = self.threat(self.board, -self.played.score), self.played.pv[1:]
        if threat and tuple(sequel[: len(threat.line)]) != threat.line:
            still = self.other_played.first_gain()
            if not (still and still.is_short):
                yield self._threat_fact("parries", threat)

    def _threat_fact(self, kind: str, threat: Tactic) -> Fact:
        if not threat.wins_pieces:
            kind += "_breakthrough" if threat.crowned_on else "_runaway"
        return self.tactic_fact(kind, threat)
