"""What to say about a sound move. Nothing here finds fault with it."""

from collections.abc import Iterator

from . import _endings
from ._chances import Verdict
from ._choice import CLEAR_MARGIN, Choice
from ._course import Course, Episode
from ._material import (
    balance,
    captured_pieces,
    crowns,
    has_smaller_capture,
    majority_rule,
    opening_of,
)
from ._results import Fact


def merits(choice: Choice, verdict: Verdict, is_hint: bool = False) -> tuple[Fact, ...]:
    words, board, played, best = choice.words, choice.board, choice.played, choice.best
    facts = list(_effects(choice, verdict))
    if ending := _endings.game_end(words, board, played):
        facts.append(ending)
    elif result := _endings.forced_result(words, board, played, best):
        facts.append(result)
    elif quicker := _endings.forced_win_instead(words, board, played, best):
        facts.append(quicker)
    else:
        facts += _endings.coming_draw(words, board, played, always=is_hint)
    return tuple(facts or [_nothing_special(choice, verdict)])


def _effects(choice: Choice, verdict: Verdict) -> Iterator[Fact]:
    words, board, move, played = choice.words, choice.board, choice.move, choice.played
    if move.captured or verdict == Verdict.FORCED:
        yield _compulsion(choice)
    if crowns(board, move):
        yield words.fact("crowns", board, choice.side, [move], move=move)
    if move.captured or crowns(board, move) or verdict == Verdict.FORCED:
        return
    if won := _won(choice):
        yield from choice.told("wins", won, midway=choice.is_midway)
    elif choice.next.must_capture and (played.plies_to_win or 0) > 0:
        yield words.fact("winning_sacrifice", board, choice.side, opening_of(played.pv))
    else:
        yield from _parried(choice)
        if choice.next.must_capture:
            yield from _offer(choice)
        elif threat := choice.threat(choice.next, played.score):
            yield _threat_fact(choice, "threatens", threat)


def _won(choice: Choice) -> Episode | None:
    """What the move wins, if that is its doing and the score bears it out."""
    score = choice.played.score
    episode = Course(choice.board, choice.played.pv, choice.side).first_gain()
    if episode is None or episode.is_forcing:
        return episode
    if not episode.is_short or score - balance(choice.board, choice.side) < CLEAR_MARGIN:
        return None
    if episode.wins_pieces and episode.free_replies > 1 and score < CLEAR_MARGIN:
        return None  # in a level game the other side gives that away because it can
    square = choice.move.to_square
    takes_part = any(m.from_square == square or square in m.captured for m in episode.line[1:])
    return episode if choice.next.must_capture or takes_part else None


def _compulsion(choice: Choice) -> Fact:
    board, move, words = choice.board, choice.move, choice.words
    count = len(board.legal_moves)
    if not move.captured:
        kind = "only_move"
    elif count > 1:
        kind = "chosen_capture"
    else:
        kind = f"forced_{majority_rule(board)}" if has_smaller_capture(board) else "forced_capture"
    taken = words.pieces(captured_pieces(board, move))
    return words.fact(kind, board, choice.side, [move], move=move, taken=taken, count=count)


def _offer(choice: Choice) -> Iterator[Fact]:
    """The move leaves a piece to be taken."""
    line = choice.played.pv
    exchange = Course(choice.board, line, choice.side).first_exchange()
    if exchange and exchange.taken == exchange.given:
        yield choice.words.episode_fact("exchange", exchange)
        return
    lost = Course(choice.next, line[1:], choice.side.opponent).win_of_pieces()
    if lost and lost.is_forcing and choice.drop < CLEAR_MARGIN:
        yield choice.words.episode_fact("gives_up", lost, move=choice.move)


def _parried(choice: Choice) -> Iterator[Fact]:
    threat, sequel = choice.threat(choice.board, -choice.played.score), choice.played.pv[1:]
    if threat and tuple(sequel[: len(threat.line)]) != threat.line:
        still = Course(choice.next, sequel, threat.side).first_gain()
        if not (still and still.is_short):
            yield _threat_fact(choice, "parries", threat)


def _threat_fact(choice: Choice, kind: str, threat: Episode) -> Fact:
    if not threat.wins_pieces:
        kind += "_breakthrough" if threat.crowned_on else "_runaway"
    return choice.words.episode_fact(kind, threat, move=choice.move)


def _nothing_special(choice: Choice, verdict: Verdict) -> Fact:
    if verdict == Verdict.GOOD:
        kind = "playable"
    else:
        is_level = Course(choice.board, choice.played.pv, choice.side).gain == 0
        is_quiet = is_level and not choice.next.must_capture and not choice.played.proof
        kind = "quiet_best" if is_quiet else "plain_best"
    return choice.words.fact(kind, choice.board, choice.side, choice.best.pv, move=choice.move)
