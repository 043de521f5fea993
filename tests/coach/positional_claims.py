"""Counts again what a positional reason says, from its words and the ends of its two lines."""

import re

from damcore import BLACK, VARIANTS, WHITE

MOVE = re.compile(r"[0-9]+(?:[-x][0-9]+)+")


def check_comparison(fact, played, better):
    assert played.turn == better.turn, fact
    assert not played.must_capture, fact
    assert not better.must_capture, fact
    if fact.kind == "compared":
        assert MOVE.findall(fact.text) == list(map(str, fact.line + fact.better_line)), fact
        return
    is_better = bool(re.search("the better|het betere", fact.text))
    side = fact.side if is_better else fact.side.opponent
    assert re.search(("White|wit", "Black|zwart")[side], fact.text), fact
    here, there = (better, played) if is_better else (played, better)
    numbers = list(map(int, re.findall(r"[-+]?[0-9]+", MOVE.sub("", fact.text))))
    assert CHECKS[fact.kind](Men(here, side), Men(there, side), numbers), fact


class Men:
    def __init__(self, board, side):
        self.board, self.side, self.size = board, side, VARIANTS[board.variant].size
        pieces = board.piece_map().items()
        self.total = len(pieces)
        self.own = [square for square, piece in pieces if piece == (side, False)]
        self.other = [square for square, piece in pieces if piece == (side.opponent, False)]

    def place(self, square, side=None):
        """Rows from the back, and columns from the left."""
        row, file = divmod(square - 1, self.size // 2)
        column, last = 2 * file + 1 - row % 2, self.size - 1
        is_black = (self.side if side is None else side) == BLACK
        return (row, last - column) if is_black else (last - row, column)

    def on(self, rows=range(10), columns=range(10)):
        return [s for s in self.own if self.place(s)[0] in rows and self.place(s)[1] in columns]

    def edge(self):
        return self.on(columns=(0, self.size - 1))

    def centre(self):
        return self.on(range(self.size // 2 - 2, self.size // 2 + 2), range(2, self.size - 2))

    def wings(self):
        return [len(self.on(columns=range(3))), len(self.on(columns=range(7, 10)))]

    def tempi(self):
        other = sum(self.place(square, self.side.opponent)[0] for square in self.other)
        return sum(self.place(square)[0] for square in self.own) - other

    def safe_moves(self):
        def won(board, move):
            board = board.copy()
            board.push(move)
            replies = board.legal_moves if board.must_capture else []
            return len(move.captured) - max((won(board, reply) for reply in replies), default=0)

        assert self.board.turn == self.side
        return sum(won(self.board, move) >= 0 for move in self.board.legal_moves)

    def pieces(self):
        sides = [piece.color for piece in self.board.piece_map().values()]
        kings = [piece.color for piece in self.board.piece_map().values() if piece.king]
        return sum((1 if side == self.side else -1) for side in sides + kings * 3)


def listed(squares_of, more):
    def check(here, there, numbers):
        one, other = squares_of(here), squares_of(there)
        return numbers == one + other and (len(one) - len(other)) * more > 0

    return check


def left_behind(here, there, numbers):
    corners = {*here.on(range(3), (0, 1, 2, 8, 9)), *there.on(range(3), (0, 1, 2, 8, 9))}
    return numbers and corners.issuperset(numbers) and numbers[0] in here.own


def locked(here, there, squares):
    def pieces(men):
        return [men.board.piece_at(square) for square in squares]

    return all(pieces(here)) and pieces(here) != pieces(there)


def wings(here, there, numbers):
    one, other = here.wings(), there.wings()
    return numbers == one + other and abs(one[0] - one[1]) > abs(other[0] - other[1])


def crown_man(here, there, numbers):
    square = {WHITE: 48, BLACK: 3}[here.side]
    return numbers == [square] and square in there.own and square not in here.own


def long_diagonal(here, there, numbers):
    def kings(men):
        line = (5, 10, 14, 19, 23, 28, 32, 37, 41, 46)
        return [s for s in line if men.board.piece_at(s) == (men.side.opponent, True)]

    return numbers == kings(here) != []


CHECKS = {
    "edge": listed(Men.edge, 1),
    "centre": listed(Men.centre, -1),
    "back_row": listed(lambda men: men.on(rows=[0]), -1),
    "left_behind": left_behind,
    "wings": wings,
    "crown_man": crown_man,
    "development": lambda here, there, n: n == [here.tempi(), there.tempi()] and n[0] < n[1],
    "tempi": lambda here, there, n: n == [here.tempi(), there.tempi()] and n[0] > n[1],
    "out_of_moves": lambda a, b, n: n == [a.safe_moves(), b.safe_moves()] and n[0] < n[1],
    "opposition": lambda here, there, n: not here.safe_moves() and set(here.own) <= set(n),
    "outpost": lambda here, there, n: n[0] in here.own and n[1] > n[2],
    "long_diagonal": long_diagonal,
    "long_run": lambda here, there, n: here.pieces() < there.pieces(),
    "misses_long_run": lambda here, there, n: here.pieces() < there.pieces(),
    "bad_exchange": lambda a, b, n: n == [a.total, b.total] and n[0] < n[1],
    "missed_exchange": lambda a, b, n: n == [a.total, b.total] and n[0] > n[1],
    "misplaced": lambda a, b, n: (
        n[0] in set(a.own) - set(b.own) and n[1] in set(b.own) - set(a.own)
    ),
    **{f"{name}_lock": locked for name in ("fork", "chain", "short_wing", "long_wing")},
}
