"""The rules of moving, written as plainly as possible, to check the bitboards against."""

from hypothesis import strategies as st

import damcore

SIZES = {"international": 10, "american": 8} | dict.fromkeys(
    ["frisian", "frysk", "killer", "breakthrough", "antidraughts"], 10
)
FRISIAN = ("frisian", "frysk")
DIRECTIONS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]
ROWS_AND_COLUMNS = [(-2, 0), (2, 0), (0, -2), (0, 2)]


def dark_squares(size):
    return [(row, column) for row in range(size) for column in range(size) if (row + column) % 2]


def legal_moves(board):
    """A set of (from, to, captured squares)."""
    places = dark_squares(SIZES[board.variant])
    number = {place: square for square, place in enumerate(places, start=1)}
    pieces = {places[square - 1]: piece for square, piece in board.piece_map().items()}
    american = board.variant == "american"
    frisian = board.variant in FRISIAN
    ahead = -1 if board.turn == damcore.WHITE else 1
    if board.variant == "breakthrough" and any(piece.king for piece in pieces.values()):
        return set()

    def free_run(place, direction, others, reach):
        run = []
        while len(run) < reach:
            place = (place[0] + direction[0], place[1] + direction[1])
            if place not in number or place in others:
                break
            run.append(place)
        return run

    def captures(place, king, others, taken, may_stop=True):
        flying = king and not american
        ended = True
        for direction in DIRECTIONS + ROWS_AND_COLUMNS * frisian:
            if american and not king and direction[0] != ahead:
                continue
            last = [place, *free_run(place, direction, others, 9 if flying else 0)][-1]
            victim = (last[0] + direction[0], last[1] + direction[1])
            if victim in others and others[victim].color != board.turn and victim not in taken:
                must_halt = board.variant == "killer" and others[victim].king
                for far, landing in enumerate(free_run(victim, direction, others, 9 * flying or 1)):
                    ended = False
                    stops = not (must_halt and far)
                    yield from captures(landing, king, others, taken | {victim}, stops)
        if ended and taken and may_stop:
            yield place, taken

    def rank(jump):
        origin, _, taken = jump
        if not frisian:
            return 0 if american else len(taken)
        worth = sum(199 if board.piece_at(square).king else 100 for square in taken)
        return worth, board.piece_at(origin).king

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
    best = max(map(rank, jumps), default=None)
    run = king_run(board, board.turn)
    steps = {step for step in steps if run != (3, step[0])}
    return {jump for jump in jumps if rank(jump) == best} or steps


def king_run(board, color):
    """(moves, square) by the moves that were played since a set-up without a count; or None."""
    pieces = board.piece_map()
    if board.variant not in FRISIAN or (color, False) not in pieces.values():
        return None
    earlier, run = board.copy(), []
    while earlier.ply:
        move = earlier.pop()
        if earlier.turn != color:
            continue
        if move.captured or not earlier.piece_at(move.from_square).king:
            break
        if run and move.to_square != run[-1].from_square:
            break
        run.append(move)
    if run and pieces.get(run[0].to_square) == (color, True):
        return len(run), run[0].to_square
    return None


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
    squares = range(1, count + 1)
    if variant == "breakthrough":
        squares, king_share = squares[row:-row], 0
    for index, square in enumerate(rng.sample(squares, pieces)):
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
