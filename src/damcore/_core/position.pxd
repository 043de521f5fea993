# Positions and moves as plain values. Only inline functions live here, and none can fail.
#
# Square n of the 10x10 board is bit n-1 + (n-1)//10. The unused "ghost" bits make every diagonal
# step a shift by 5 or 6, towards the low bits for White. The 8x8 board is the centre of that one.

from libc.stdint cimport uint16_t, uint64_t

from native_platform cimport highest_bit, rotate_left

ctypedef uint64_t Bitboard
# Captured squares << 11 | origin << 6 | target. It fits, since the first and the last square lie
# between no two others, not even along their row, and so are never captured.
ctypedef uint64_t PackedMove

cdef enum:
    WHITE = 0
    BLACK = 1
    LAST_BIT = 53  # turning the board round maps bit b to LAST_BIT - b
    MOVE_ENDS = 0xFFF  # the origin and target of a PackedMove

cdef enum:
    # The rule switches of a variant (variants.py): a bit for each way it differs from dammen.
    SMALL_BOARD = 1
    SHORT_KINGS = 2
    FORWARD_CAPTURES = 4  # for men
    FREE_CHOICE = 8  # any capture will do, not only the largest
    ORTHOGONAL_CAPTURES = 16
    CAPTURES_BY_WORTH = 32
    LIMITED_KING_RUNS = 64
    HALT_BEHIND_KING = 128
    FIRST_KING_WINS = 256
    NO_MOVES_WINS = 512
    ALL_SWITCHES = 1023
    NO_SWITCHES = 0
    CHECKERS = SMALL_BOARD | SHORT_KINGS | FORWARD_CAPTURES | FREE_CHOICE

cdef enum:
    # A run is a byte: how many quiet moves in a row one king has made << 6 | its square; or 0.
    RUN_SQUARE = 63
    ONE_MOVE = 64
    FULL_RUN = 3 * ONE_MOVE


cdef extern from * nogil:
    """
    static const uint64_t DC_PLAYABLE[2] = {0x003FF7FEFFDFFBFFULL, 0x0000F79EF3DE7BC0ULL};
    static const uint64_t DC_CROWNING_ROW[2][2] = {
        {0x1FULL, 0x1FULL << 49}, {0xFULL << 6, 0xFULL << 44}};
    """
    const Bitboard PLAYABLE "DC_PLAYABLE"[2]  # by SMALL_BOARD
    const Bitboard CROWNING_ROW "DC_CROWNING_ROW"[2][2]  # by SMALL_BOARD and side


cdef struct Position:
    Bitboard own  # the pieces of the side to move
    Bitboard opp
    Bitboard kings  # of both sides
    int side
    uint16_t switches
    uint16_t runs  # White's | Black's << 8; only a side with a man has one (LIMITED_KING_RUNS)


cdef inline Bitboard bit(int square) noexcept nogil:
    return (<Bitboard>1) << square


cdef inline PackedMove pack_move(int origin, int target, Bitboard captured) noexcept nogil:
    return captured << 11 | <PackedMove>(origin << 6 | target)


cdef inline int origin_of(PackedMove move) noexcept nogil:
    return <int>(move >> 6) & 63


cdef inline int target_of(PackedMove move) noexcept nogil:
    return <int>move & 63


cdef inline Bitboard captured_by(PackedMove move) noexcept nogil:
    return move >> 12 << 1


cdef inline Bitboard empty_squares(const Position* position) noexcept nogil:
    return PLAYABLE[position.switches & SMALL_BOARD] ^ (position.own | position.opp)


cdef inline int forward(const Position* position) noexcept nogil:
    """The sign of the steps that the men of the side to move make."""
    return 2 * position.side - 1


cdef inline bint same_position(const Position* a, const Position* b) noexcept nogil:
    return (
        a.own == b.own and a.opp == b.opp and a.kings == b.kings
        and a.side == b.side and a.switches == b.switches and a.runs == b.runs
    )


cdef inline int run_of(const Position* position, int side) noexcept nogil:
    return position.runs >> 8 * side & 255


cdef inline int runs_after(const Position* position, PackedMove move) noexcept nogil:
    cdef int own = run_of(position, position.side), opp = run_of(position, position.side ^ 1)
    cdef Bitboard men = ~position.kings, opp_left = position.opp ^ captured_by(move)
    if captured_by(move) or men & bit(origin_of(move)) or not position.own & men:
        own = 0
    elif own & RUN_SQUARE == origin_of(move):
        own += ONE_MOVE + target_of(move) - origin_of(move)
    else:
        own = ONE_MOVE + target_of(move)
    if not (opp_left & men and opp_left & bit(opp & RUN_SQUARE)):
        opp = 0
    return own | opp << 8 if position.side == WHITE else opp | own << 8


cdef inline Position successor_under(
    const Position* position, PackedMove move, int switches
) noexcept nogil:
    """As `successor`, for a caller that knows the switches at compile time."""
    cdef Position after
    cdef Bitboard origin = bit(origin_of(move)), target = bit(target_of(move))
    cdef Bitboard crowned = (
        target if position.kings & origin
        else target & CROWNING_ROW[switches & SMALL_BOARD][position.side]
    )
    after.own = position.opp ^ captured_by(move)
    after.opp = position.own ^ origin ^ target
    after.kings = position.kings & ~(captured_by(move) | origin) | crowned
    after.side = position.side ^ 1
    after.switches = switches
    after.runs = runs_after(position, move) if switches & LIMITED_KING_RUNS else 0
    return after


cdef inline Position successor(const Position* position, PackedMove move) noexcept nogil:
    """The position after a move, which is not checked."""
    return successor_under(position, move, position.switches)


cdef inline Bitboard ray(int square, int step) noexcept nogil:
    """Every bit reached by repeating a step of 5, 6, -5 or -6, on the board or not."""
    cdef Bitboard upwards = 0x1084210842108420ULL if step == 5 else 0x1041041041041040ULL
    cdef Bitboard downwards = 0x0421084210842108ULL if step == -5 else 0x0208208208208208ULL
    return upwards << square if step > 0 else downwards >> (63 - square)


cdef inline Bitboard orthogonal_ray(int square, int step) noexcept nogil:
    """As `ray`, along a column (11 or -11) or a row (1 or -1). No ghost bit ends every row."""
    if step == 11:
        return 0x0080100200400800ULL << square
    if step == -11:
        return 0x0010020040080100ULL >> (63 - square)
    cdef Bitboard row = 31ULL << (square - square % 11 % 5)
    return row & (0 - bit(square + 1) if step > 0 else bit(square) - 1)


cdef inline Bitboard first_on(Bitboard line, int step, Bitboard empty) noexcept nogil:
    """The first bit of a ray that is not an empty square: a piece, a ghost or none."""
    cdef Bitboard obstacles = line & ~empty
    if step > 0:
        return obstacles & (0 - obstacles)
    return obstacles & bit(highest_bit(obstacles | 1))


cdef inline Bitboard free_on(Bitboard line, int step, Bitboard empty) noexcept nogil:
    """The empty squares of a ray, up to the first obstacle."""
    if step > 0:
        return line & empty & ((line & ~empty) - 1)
    return line & empty & (0 - bit(highest_bit(line & ~empty | 1)))


cdef inline Bitboard first_obstacle(int square, int step, Bitboard empty) noexcept nogil:
    return first_on(ray(square, step), step, empty)


cdef inline Bitboard slide(int square, int step, Bitboard empty) noexcept nogil:
    return free_on(ray(square, step), step, empty)


cdef inline Bitboard neighbours(Bitboard squares) noexcept nogil:
    return squares << 5 | squares << 6 | squares >> 5 | squares >> 6


cdef inline Bitboard king_targets(int square, int switches, Bitboard empty) noexcept nogil:
    """Where a king on this square can go without capturing."""
    if switches & SHORT_KINGS:
        return neighbours(bit(square)) & empty
    return (
        slide(square, 5, empty) | slide(square, 6, empty)
        | slide(square, -5, empty) | slide(square, -6, empty)
    )


cdef inline Bitboard stepped(Bitboard squares, int step) noexcept nogil:
    """Squares moved by one step. What leaves the board lands on bits that are not playable."""
    return rotate_left(squares, step)


cdef inline uint64_t scrambled(uint64_t value) noexcept nogil:
    value *= 0x9E3779B97F4A7C15ULL
    return value ^ value >> 32


cdef inline uint64_t position_key(const Position* position) noexcept nogil:
    """Mixed afresh from the bitboards, which is cheaper than updating a key piece by piece."""
    cdef uint64_t key = scrambled(position.own) + (position.kings << 1 | position.side)
    return scrambled(scrambled(scrambled(key) + position.opp) + position.runs)
