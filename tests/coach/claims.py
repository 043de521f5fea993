"""Checks what an explanation says, from its words and with a board alone."""

import re
from collections import Counter

from damcore import Board, Engine, IllegalMoveError
from tests.coach.positional_claims import check_comparison

MOVE = re.compile(r"\b[0-9]+(?:[-x][0-9]+)+\b")
NUMBERS = {
    word: number
    for words in (
        "a two three four five six seven eight nine ten",
        "een twee drie vier vijf zes zeven acht negen tien",
        "one",
        "één",
    )
    for number, word in enumerate(words.split(), start=1)
}
PIECES = re.compile(r"(\w+) (m[ae]n|schijf|schijven|kings?|dam|dammen)\b")
NET = re.compile(r"(allows|misses|wins)(_shot|_slowly)?|gives_up|threatens|parries|(un)?prevented")
FAULT = re.compile("allows|misse|forced_loss|.*thrown_away|.*_to_|positional|better")
RULES = {"majority": "most_pieces", "worth": "greatest_worth"}
TAKES = {
    "forced_capture",
    "forced_majority",
    "forced_worth",
    "chosen_capture",
    "trade_takes",
    *RULES,
}


def check_judgement(board, judgement):
    played, best = replayed(board, judgement.played.pv), replayed(board, judgement.best.pv)
    replayed(played[1], judgement.refutation)
    assert judgement.facts
    for fact in judgement.facts:
        places = {pieces_of(each) for each in (*played, *best)}
        is_aside = fact.topic == "prevented"
        assert is_aside or pieces_of(Board(fact.fen, board.variant)) in places, fact
        if fact.better_line:
            assert fact.line == tuple(judgement.played.pv[: len(fact.line)]), fact
            assert fact.better_line == tuple(judgement.best.pv[: len(fact.better_line)]), fact
        assert judgement.verdict.is_error or not FAULT.match(fact.kind), fact
        check_fact(board, judgement.move, fact)


def check_fact(board, move, fact):
    kind, text, side = fact.kind, fact.text, fact.side
    boards = replayed(Board(fact.fen, board.variant), fact.line)
    start, end = boards[0], boards[-1]
    line = list(map(str, fact.line))
    if fact.better_line:
        check_comparison(fact, end, replayed(start, fact.better_line)[-1])
        return
    if fact.topic == "prevented":
        check_prevention(board, fact)
    elif fact.topic == "endgame_theory":
        assert all(map(board.is_legal, MOVE.findall(text))), fact
        return
    else:
        assert set(MOVE.findall(text)) <= {str(move), *line}, fact
    if len(MOVE.findall(text)) > 2:
        assert " ".join(line) in text, fact
    taken, given = (
        lost_pieces(boards, fact.line, side.opponent),
        lost_pieces(boards, fact.line, side),
    )

    if NET.fullmatch(kind):
        won, *paid = re.split(r" (?:for|voor) ", text)
        assert counted(won) == taken - given, fact
        assert counted("".join(paid)) == given - taken, fact
        assert not (end.turn != side and end.must_capture), fact
    if kind in ("trade", "exchange"):
        first, second = re.split(r" (?:and takes|en slaat|for|tegen) ", text)
        assert (counted(first), counted(second)) == (given, taken), fact
    if kind == "trade_gives":
        assert counted(text) == given, fact
    if kind in TAKES:
        assert counted(text) == (given if kind in RULES else taken), fact
    if kind.endswith(("_shot", "_sacrifice")):
        assert not fact.line[0].captured, fact
        assert fact.line[1].captured, fact
    if kind.endswith("breakthrough") or kind in ("also_crowns", "other_crowns"):
        square = int(re.search(r"(?:king on|dam op) ([0-9]+)", text)[1])
        assert square in crownings(boards, fact.line, side), fact
    if kind == "crowns":
        assert crownings(boards, fact.line, side) == [move.to_square], fact
    if rule := RULES.get(kind.removeprefix("forced_")):
        assert forbids_a_capture(start, rule), fact
    if re.fullmatch(r"(allows|misses|wins)_runaway(_shot)?|(also|other)_runs", kind):
        [square] = fact.squares
        assert re.search(rf"(man on|schijf op) {square} ", text), fact
        assert end.piece_at(square) == (side, False), fact
        assert not any(square in move.captured for move in end.legal_moves), fact
    if kind in ("forced_capture", "forced_majority", "only_move"):
        assert board.legal_moves == [move], fact
    if kind == "chosen_capture":
        assert f" {len(board.legal_moves)} " in text, fact
    if kind.startswith("threatens"):
        assert pieces_of(start) == pieces_of(replayed(board, [move])[1]), fact
        assert start.turn == side == board.turn, fact
    if kind.startswith("parries") or kind == "ignores_threat":
        assert pieces_of(start) == pieces_of(board), fact
        assert start.turn == side == board.turn.opponent, fact
    if kind == "parries":
        assert not still_works(replayed(board, [move])[1], fact.line, taken, given), fact
    if kind == "draw_in_line":
        assert replayed(board, fact.line)[-1].outcome().winner is None, fact
    if kind.endswith("drawn_ending"):
        assert Engine(threads=1, hash_mb=1).analyse(end, nodes=5000).score == 0, fact
    if kind == "game_over":
        assert replayed(board, [move])[1].is_game_over(), fact


def check_prevention(board, fact):
    first, second, third, *_ = MOVE.findall(fact.text)
    lead_in = [first, second, third] if fact.kind == "prevented" else [third, second]
    assert replayed(board, lead_in)[-1].fen() == fact.fen, fact
    assert all(reply.captured for reply in fact.line[1:2]), fact


def replayed(board, moves):
    """The boards before, between and after the moves, which are read from their text."""
    boards = [board]
    for move in moves:
        boards.append(boards[-1].copy())
        boards[-1].push(str(move))
    return boards


def pieces_of(board):
    return tuple(board.piece_map().items())


def counted(text):
    pieces = Counter()
    for number, noun in PIECES.findall(text):
        pieces["king" if noun[0] in "kd" else "man"] += NUMBERS.get(number) or int(number)
    return pieces


def lost_pieces(boards, moves, side):
    """Counted as what they were at the start of the line."""
    origins = {square: square for square in boards[0].piece_map()}
    lost = Counter()
    for move in moves:
        for square in move.captured:
            piece = boards[0].piece_at(origins.pop(square))
            lost["king" if piece.king else "man"] += piece.color == side
        origins[move.to_square] = origins.pop(move.from_square)
    return +lost


def crownings(boards, moves, side):
    return [
        move.to_square
        for before, after, move in zip(boards, boards[1:], moves, strict=False)
        if before.piece_at(move.from_square) == (side, False)
        and after.piece_at(move.to_square).king
    ]


def forbids_a_capture(board, rule):
    for origin in board.piece_map():
        for target in range(1, 51):
            try:
                board.parse_move(f"{origin}x{target}")
            except IllegalMoveError as error:
                if error.rule == rule:
                    return True
            except ValueError:
                pass
    return False


def still_works(board, line, taken, given):
    """Whether a threat can be carried out as before, with no reply that deviates or takes back."""
    try:
        boards = replayed(board, line)
    except ValueError:
        return False
    side, moves = board.turn, boards[-1].move_stack[-len(line) :]
    is_forced = all(len(each.legal_moves) == 1 for each in boards[:-1] if each.turn != side)
    outcome = lost_pieces(boards, moves, side.opponent), lost_pieces(boards, moves, side)
    return is_forced and outcome == (taken, given) and not boards[-1].must_capture
