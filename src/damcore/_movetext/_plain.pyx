"""The quick way through a line: moves whose two ends fit exactly one legal move.

Every other text is left to parse_move, which has the rules of notation.
"""

from damcore._movegen cimport generate_moves
from damcore._core.movelist cimport MoveList, close_list, open_list
from damcore._core.position cimport (
    SHORT_KINGS,
    SMALL_BOARD,
    MOVE_ENDS,
    Bitboard,
    PackedMove,
    Position,
    bit,
    captured_by,
    empty_squares,
    first_obstacle,
    neighbours,
    pack_move,
    slide,
    successor,
)
from damcore._core.state cimport checked_position, state_of
from native_platform cimport highest_bit

from damcore.variants import VARIANTS

cdef enum:
    NUMBERS = 100  # of two digits
    MOST_SQUARES = 32

cdef int[4] STEPS = [5, 6, -5, -6]
cdef int BIT_OF[2][NUMBERS]  # -1 for a number that is no square

for variant in VARIANTS.values():
    for number in range(NUMBERS):
        BIT_OF[variant._switches & SMALL_BOARD][number] = (
            variant._geometry.bit.get(number, 0).bit_length() - 1
        )


cdef struct Route:
    int count
    int squares[MOST_SQUARES]


cdef bint read_route(str text, int board, Route* route) except -1:
    """Whether the text is two or more squares, with separators between them."""
    cdef int number = 0, digits = 0
    cdef Py_UCS4 character
    route.count = 0
    for character in text:
        if "0" <= character <= "9" and digits < 2:
            number = 10 * number + <int>character - 48
            digits += 1
        elif character in "-x:" and add_square(route, BIT_OF[board][number]):
            number = digits = 0
        elif character != " " or digits:
            return False
    return add_square(route, BIT_OF[board][number]) and route.count > 1


cdef inline bint add_square(Route* route, int square) noexcept:
    if square < 0 or route.count == MOST_SQUARES:
        return False
    route.squares[route.count] = square
    route.count += 1
    return True


cdef bint is_whole_route(const Position* position, PackedMove move, const Route* route) noexcept:
    """Whether each hop jumps one more of the pieces that the move takes, until none is left."""
    cdef Bitboard origin = bit(route.squares[0]), left = captured_by(move), jumped, landings
    cdef Bitboard empty = empty_squares(position) | origin
    cdef bint flies = not position.switches & SHORT_KINGS and position.kings & origin != 0
    cdef int hop, step
    for hop in range(route.count - 1):
        for step in STEPS:
            jumped = first_obstacle(route.squares[hop], step, empty) & left
            if jumped and (flies or jumped & neighbours(bit(route.squares[hop]))):
                landings = slide(highest_bit(jumped), step, empty)
                if not flies:
                    landings &= neighbours(jumped)
                if landings & bit(route.squares[hop + 1]):
                    left ^= jumped
                    break
        else:
            return False
    return not left


cdef PackedMove only_match(const MoveList* moves, const Route* route) noexcept:
    """The one move with the ends of the route, or 0."""
    cdef PackedMove ends = pack_move(route.squares[0], route.squares[route.count - 1], 0), found = 0
    cdef int i
    for i in range(moves.count):
        if moves.moves[i] & MOVE_ENDS == ends:
            if found:
                return 0
            found = moves.moves[i]
    return found


def play_plain(int switches, tuple state, list texts not None, Py_ssize_t start):
    """The packed moves of `texts[start:]` up to the first other one, and the state then."""
    cdef Position position = checked_position(switches, state)
    cdef MoveList moves
    cdef Route route
    cdef PackedMove move
    cdef Py_ssize_t index
    played = []
    open_list(&moves)
    try:
        for index in range(max(start, 0), len(texts)):
            if not read_route(texts[index], switches & SMALL_BOARD, &route):
                break
            generate_moves(&position, &moves)
            if moves.out_of_memory:
                raise MemoryError()
            move = only_match(&moves, &route)
            if not move or (route.count > 2 and not is_whole_route(&position, move, &route)):
                break
            played.append(move)
            position = successor(&position, move)
    finally:
        close_list(&moves)
    return played, state_of(&position)
