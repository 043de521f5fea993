"""The rules of moving, written as plainly as possible, to check the bitboards against."""

from hypothesis import strategies as st

import damcore

SIZES = {"international": 10, "american": 8}
DIRECTIONS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]


def dark_squares(size):
    return [(row, column) for row in range(size) for column in range(size) if (row + column) % 2]


def legal_moves(board):
    """A set of (from, to, captured squares)."""
    places = dark_squares(SIZES[board.variant])
    number = {place: square for square, place in enumerate(places, start=1)}
    pieces = {places[square - 1]: piece for square, piece in board.piece_map().items()}
    american = board.variant == "american"
    ahead = -1 if board.turn == damcore.WHITE else 1

    def free_run(place, direction, others, reach):
        run = []
        while len(run) < reach:
            place = (place[0] + direction[0], place[1] + direction[1])
            if place not in number or place in others:
                break
            run.append(place)
        return run

    def captures(place, king, others, taken):
        flying = king and not american
        ended = True
        for direction in DIRECTIONS:
            if american and not king and direction[0] != ahead:
                continue
            last = [place, *free_run(place, direction, others, 9 if flying else 0)][-1]
            victim = (last[0] + direction[0], last[1] + direction[1])
            if victim in others and others[victim].color != board.turn and victim not in taken:
                for landing in free_run(victim, direction, others, 9 if flying else 1):
                    ended = False
                    yield from captures(landing, king, others, taken | {victim})
        if ended and taken:
            yield place, taken

    jumps, steps = set(), set()
    for origin, piece in pieces.items():
        if piece.color != board.turn:
            continue
        others = {place: other for place, other in pieces.items() if place != origin}
        for target, taken in captures(origin, piece.king, others, frozenset()):
            jumps.add((number[origin], number[target], tuple(sorted(map(number.get, taken)))))
        for direction in DIRECTIONS:
            if piece.king or direction[0] == ahead:
                reach = 9 if piece.king and not american else 1
                for target in free_run(origin, direction, others, reach):
                    steps.add((number[origin], number[target], ()))
    most = max((len(taken) for *_, taken in jumps), default=0)
    return {jump for jump in jumps if american or len(jump[2]) == most} or steps


def pieces_after(board, move):
    pieces = board.piece_map()
    piece = pieces.pop(move.from_square)
    row = dark_squares(SIZES[board.variant])[move.to_square - 1][0]
    crowned = row == (0 if piece.color == damcore.WHITE else SIZES[board.variant] - 1)
    pieces[move.to_square] = piece._replace(king=piece.king or crowned)
    return {square: piece for square, piece in pieces.items() if square not in move.captured}


def random_board(rng, pieces, king_share, variant="international", draw_rules="club"):
    """Both sides get at least one piece."""
    count = SIZES[variant] ** 2 // 2
    row = SIZES[variant] // 2
    lists = [], []
    for index, square in enumerate(rng.sample(range(1, count + 1), pieces)):
        color = index if index < 2 else rng.randrange(2)
        on_far_row = square > count - row if color else square <= row
        lists[color].append("K" * (on_far_row or rng.random() < king_share) + str(square))
    fen = f"{rng.choice('WB')}:W{','.join(lists[0])}:B{','.join(lists[1])}"
    return damcore.Board(fen, variant, draw_rules)


def play_randomly(board, rng, plies):
    for _ in range(plies):
        if board.legal_moves:
            board.push(rng.choice(board.legal_moves))
    return board


randoms = st.randoms(use_true_random=True)
boards = st.builds(
    random_board,
    randoms,
    st.integers(2, 28),
    st.sampled_from([0, 0.2, 0.8]),
    st.sampled_from(list(SIZES)),
    st.sampled_from(["club", "fmjd", "lidraughts"]),
)
