"""Moves as columns and solutions shorten them, spelled out with the help of the rules.

A reply may be in parentheses, or left out if it is forced. A capture may be written jump by jump.
"""

from collections import deque
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise

from .._rules.position import Position
from ..errors import AmbiguousMoveError
from .draft import Sketch, Written, add_comments
from .prose import rules_out
from .resolve import LEFT_OUT, meant_move
from .tokens import MOVE, is_next_jump, squares_of

MAX_POSITIONS = 32  # followed at once, after captures that the text does not tell apart
MAX_JUMPS = 20


def spelled_out(sketch: Sketch, start: Position) -> Sketch:
    """A line with one entry for each move, as far as the moves can be followed."""
    done, left = [sketch.head], deque(sketch.moves)
    positions, has_replies = [start], False
    while left:
        jumps = _jumps(left)
        if found := _longest_legal(positions, jumps):
            move, positions, used = found
            done.append(move)
            for _ in range(used):
                left.popleft()
        elif reached := _add_reply(done, positions):
            positions, has_replies = reached, True
        else:
            replies = [*_replies_in_remarks(done[-1]), LEFT_OUT] if len(done) > 1 else []
            reply = next((r for r in replies if _longest_legal(_after(positions, r), jumps)), None)
            if reply is None:
                break
            done.append(Written(reply, done[-1].line))
            positions = _after(positions, reply)
    # At the end nothing shows whether a reply was played, except the way of writing the others.
    answers = positions[0].turn != start.variant.first_to_move
    if not left and (has_replies or (answers and _ends_in_bare_move(done[-1]))):
        _add_reply(done, positions)
    return replace(sketch, head=done[0], moves=[*done[1:], *left])


def _replies_in_remarks(move: Written) -> list[str]:
    """As in "(of course 19-23)"."""
    remarks = (text for text in move.comments if text[0] == "(" and not rules_out(text))
    return [found[0] for found in map(MOVE.findall, remarks) if len(found) == 1]


def _ends_in_bare_move(move: Written) -> bool:
    replies = [reply for branch in move.branches for reply in branch.moves]
    return len(replies) == 1 and not replies[0].count and not move.branches[0].head.comments


def _after(positions: list[Position], text: str) -> list[Position]:
    """The positions to which the text can lead."""
    reached: list[Position] = []
    for position in positions:
        with suppress(ValueError):
            try:
                moves = [meant_move(position, text)]
            except AmbiguousMoveError as error:
                moves = error.candidates
            reached += map(position.after, moves)
    return list(dict.fromkeys(reached))[:MAX_POSITIONS]


def _jumps(moves: "deque[Written] | list[Written]") -> list[Written]:
    """The first move, and those that may be its next jumps."""
    jumps = [moves[0]]
    for before, move in pairwise(islice(moves, MAX_JUMPS)):
        if not is_next_jump(before.text, move.text) or move.count not in (0, jumps[0].count):
            break
        jumps.append(move)
    return jumps


def _longest_legal(
    positions: list[Position], jumps: list[Written]
) -> tuple[Written, list[Position], int] | None:
    """One move made of the first jumps, the positions after it, and the number of those jumps."""
    for used in range(len(jumps), 0, -1):
        move = jumps[0].copy()
        for jump in jumps[1:used]:
            move.text = "x".join([*squares_of(move.text), *squares_of(jump.text)[1:]])
            move.mark, move.nags = move.mark or jump.mark, move.nags + jump.nags
            move.comments += jump.comments
            move.branches += jump.branches
        squares = squares_of(move.text)
        # Without this, "17x26 26-21" would pass for Hub's form of 17x26, which takes 21.
        if used > 1 and not _after(positions, f"{squares[0]}x{squares[-1]}"):
            continue
        if reached := _after(positions, move.text):
            return move, reached, used
    return None


def _add_reply(done: list[Written], positions: list[Position]) -> list[Position]:
    """Take the reply out of the parentheses after the last move. Returns the positions after it."""
    for at, branch in enumerate(done[-1].branches):
        found = _longest_legal(positions, _jumps(branch.moves)) if branch.moves else None
        if found and found[2] == len(branch.moves):
            reply, last = found[0], done[-1].copy()
            last.comments += branch.head.comments
            if reply.branches:
                reply.branches = tuple(map(replace, reply.branches))  # the draft stays as it is
            add_comments(reply, *branch.comments_after)
            last.branches, reply.branches = (
                last.branches[:at],
                reply.branches + last.branches[at + 1 :],
            )
            done[-1:] = last, reply
            return found[1]
    return []
