"""What to say about a sound move. Nothing here finds fault with it."""

from collections.abc import Iterator

from ..judging.material import (
    balance,
    captured_pieces,
    crowns,
    has_smaller_capture,
    majority_rule,
    material_gain,
    start_of,
)
from ..judging.verdicts import Verdict
from . import endings, wording
from .choice import CLEAR_MARGIN, Choice
from .facts import Fact
from .tactics import PlayedLine, Tactic


def merits(choice: Choice, verdict: Verdict, is_hint: bool = False) -> tuple[Fact, ...]:
    board, played, best = choice.board, choice.played, choice.best
    facts = list(_effects(choice, verdict))
    if ending := endings.game_end(board, played):
        facts.append(ending)
    elif result := endings.lost_already(board, played, best) or endings.forced_result(
        board, played, best
    ):
        facts.append(result)
    elif quicker := endings.forced_win_instead(board, played, best):
        facts.append(quicker)
    else:
        facts += endings.coming_draw(board, played, always=is_hint)
    return tuple(facts or [_default_fact(choice, verdict)])


def _effects(choice: Choice, verdict: Verdict) -> Iterator[Fact]:
    board, move, played = choice.board, choice.move, choice.played
    if move.captured or verdict == Verdict.FORCED:
        yield _forced_fact(choice)
    if crowns(board, move):
        yield wording.fact("crowns", board, choice.side, [move], move=move)
    if move.captured or crowns(board, move) or verdict == Verdict.FORCED:
        return
    if won := _won(choice):
        yield from choice.tactic_facts("wins", won, midway=choice.is_midway)
    elif choice.next.must_capture and (played.plies_to_win or 0) > 0:
        yield wording.fact("winning_sacrifice", board, choice.side, start_of(played.pv))
    else:
        yield from _parried(choice)
        if choice.next.must_capture:
            yield from _offer(choice)
        elif threat := choice.threat(choice.next, played.score):
            yield _threat_fact(choice, "threatens", threat)


def _won(choice: Choice) -> Tactic | None:
    """What the move wins, if the moved piece takes part and the score confirms it."""
    score = choice.played.score
    tactic = PlayedLine(choice.board, choice.played.pv, choice.side).first_gain()
    if tactic is None or tactic.is_forcing:
        return tactic
    if not tactic.is_short or score - balance(choice.board, choice.side) < CLEAR_MARGIN:
        return None
    if tactic.wins_pieces and tactic.free_replies > 1 and score < CLEAR_MARGIN:
        return None  # a level score means that the opponent sacrifices it by choice
    square = choice.move.to_square
    takes_part = any(m.from_square == square or square in m.captured for m in tactic.line[1:])
    return tactic if choice.next.must_capture or takes_part else None


def _forced_fact(choice: Choice) -> Fact:
    board, move = choice.board, choice.move
    count = len(board.legal_moves)
    if not move.captured:
        kind = "only_move"
    elif count > 1:
        kind = "chosen_capture"
    else:
        kind = f"forced_{majority_rule(board)}" if has_smaller_capture(board) else "forced_capture"
    taken = wording.pieces(captured_pieces(board, move))
    return wording.fact(kind, board, choice.side, [move], move=move, taken=taken, count=count)


def _offer(choice: Choice) -> Iterator[Fact]:
    """The move leaves a piece to be taken."""
    line = choice.played.pv
    exchange = PlayedLine(choice.board, line, choice.side).first_exchange()
    if exchange and exchange.taken == exchange.given:
        yield wording.tactic_fact("exchange", exchange)
        return
    lost = PlayedLine(choice.next, line[1:], choice.side.opponent).win_of_pieces()
    if lost and lost.is_forcing and choice.drop < CLEAR_MARGIN:
        yield wording.tactic_fact("gives_up", lost, move=choice.move)


def _parried(choice: Choice) -> Iterator[Fact]:
    threat, sequel = choice.threat(choice.board, -choice.played.score), choice.played.pv[1:]
    if threat and tuple(sequel[: len(threat.line)]) != threat.line:
        still = PlayedLine(choice.next, sequel, threat.side).first_gain()
        if not (still and still.is_short):
            yield _threat_fact(choice, "parries", threat)


def _threat_fact(choice: Choice, kind: str, threat: Tactic) -> Fact:
    if not threat.wins_pieces:
        kind += "_breakthrough" if threat.crowned_on else "_runaway"
    return wording.tactic_fact(kind, threat, move=choice.move)


def _default_fact(choice: Choice, verdict: Verdict) -> Fact:
    if verdict == Verdict.GOOD:
        kind = "playable"
    else:
        is_level = material_gain(choice.board, choice.played.pv) == 0
        is_quiet = is_level and not choice.next.must_capture and not choice.played.proof
        kind = "quiet_best" if is_quiet else "plain_best"
    return wording.fact(kind, choice.board, choice.side, choice.best.pv, move=choice.move)
