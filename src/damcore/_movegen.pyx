# Legal moves on bitboards, under the rule switches of any variant.
#
# While a capture is under way its pieces stay on the board: they leave `victims`, so that none is
# jumped twice, but never join `empty`, so they block. The origin is empty from the start.

from damcore._core.movelist cimport MoveList, append_move
from damcore._core.position cimport (
    FORWARD_CAPTURES,
    FREE_CHOICE,
    SHORT_KINGS,
    Bitboard,
    PackedMove,
    Position,
    bit,
    empty_squares,
    first_obstacle,
    forward,
    king_targets,
    neighbours,
    pack_move,
    slide,
    stepped,
)
from native_platform cimport lowest_bit, popcount


cdef struct CaptureSearch:
    MoveList* moves
    Bitboard opp
    Bitboard empty
    Bitboard exposed[2]  # pieces with room on both sides, along steps of 5 and of 6
    int origin
    int most  # the most pieces taken so far; stays 0 when any route may be chosen
    bint most_only


cdef inline Bitboard jumpers(Bitboard opp, Bitboard empty, int step) noexcept nogil:
    """The squares from which a short jump in this direction is possible."""
    return stepped(opp & stepped(empty, -step), -step)


cdef inline Bitboard short_capturers(const Position* position, Bitboard empty) noexcept nogil:
    """The pieces that can take a neighbour."""
    cdef int ahead
    cdef Bitboard opp = position.opp
    if position.switches & FORWARD_CAPTURES:
        ahead = forward(position)
        return position.own & (
            jumpers(opp, empty, 5 * ahead) | jumpers(opp, empty, 6 * ahead)
            | position.kings & (jumpers(opp, empty, -5 * ahead) | jumpers(opp, empty, -6 * ahead))
        )
    return position.own & (
        jumpers(opp, empty, 5) | jumpers(opp, empty, 6)
        | jumpers(opp, empty, -5) | jumpers(opp, empty, -6)
    )


cdef inline Bitboard flying_victims(int king, Bitboard opp, Bitboard empty) noexcept nogil:
    return opp & (
        first_obstacle(king, 5, empty) & empty >> 5 | first_obstacle(king, -5, empty) & empty << 5
        | first_obstacle(king, 6, empty) & empty >> 6 | first_obstacle(king, -6, empty) & empty << 6
    )


cdef inline bint has_capture(const Position* position) noexcept nogil:
    cdef Bitboard empty = empty_squares(position), kings = position.own & position.kings
    cdef bint found = short_capturers(position, empty) != 0
    if kings and not position.switches & SHORT_KINGS:
        while kings and not found:
            found = flying_victims(lowest_bit(kings), position.opp, empty) != 0
            kings &= kings - 1
    return found


cdef inline bint has_quiet_move(const Position* position) noexcept nogil:
    cdef int ahead = forward(position)
    return empty_squares(position) & (
        stepped(position.own, 5 * ahead) | stepped(position.own, 6 * ahead)
        | neighbours(position.own & position.kings)
    ) != 0


cdef inline void record_capture(
    CaptureSearch* search, int target, Bitboard victims, int taken
) noexcept nogil:
    cdef MoveList* moves = search.moves
    cdef PackedMove move = pack_move(search.origin, target, search.opp ^ victims)
    cdef int i
    if search.most_only and taken > search.most:
        search.most = taken
        moves.count = 0
    elif taken > 2:
        # Routes with the same ends and the same pieces are one move.
        for i in range(moves.count):
            if moves.moves[i] == move:
                return
    append_move(moves, move)


cdef void extend_short_capture(
    CaptureSearch* search, int square, Bitboard victims, int taken, int only_towards
) noexcept nogil:
    """Jump on from `square`; `only_towards` is the sign of the allowed steps, or 0 for all."""
    cdef Bitboard here = bit(square), jumped, empty = search.empty
    cdef Bitboard jumpable = 0
    if only_towards >= 0:
        jumpable |= here << 5 & empty >> 5 | here << 6 & empty >> 6
    if only_towards <= 0:
        jumpable |= here >> 5 & empty << 5 | here >> 6 & empty << 6
    jumpable &= victims
    if not jumpable and taken >= search.most:
        record_capture(search, square, victims, taken)
    while jumpable:
        jumped = jumpable & (0 - jumpable)
        jumpable ^= jumped
        extend_short_capture(
            search, 2 * lowest_bit(jumped) - square, victims ^ jumped, taken + 1, only_towards
        )


cdef inline bint fly_along(
    CaptureSearch* search, int square, int step, Bitboard victims, int taken
) noexcept nogil:
    """Take the next piece along one diagonal, if that is possible, and go on from there."""
    cdef Bitboard victim = (
        first_obstacle(square, step, search.empty) & victims & search.exposed[abs_step(step) - 5]
    )
    if victim:
        land_behind(search, lowest_bit(victim), step, victims ^ victim, taken + 1)
    return victim != 0


cdef inline int abs_step(int step) noexcept nogil:
    return step if step > 0 else -step


cdef inline Bitboard in_sight_of(Bitboard pieces, int step, Bitboard empty) noexcept nogil:
    """The empty squares that have only empty ones between them and a piece, `step` by `step`."""
    cdef Bitboard up = pieces << step & empty, down = pieces >> step & empty
    cdef Bitboard open_up = empty, open_down = empty
    cdef int doubling, distance
    for doubling in range(3):
        distance = step << doubling
        up |= up << distance & open_up
        down |= down >> distance & open_down
        open_up &= open_up << distance
        open_down &= open_down >> distance
    return up | down


cdef void land_behind(
    CaptureSearch* search, int jumped, int step, Bitboard victims, int taken
) noexcept nogil:
    """A flying king has jumped a piece: try straight on, each turn, and stopping."""
    cdef Bitboard landings = slide(jumped, step, search.empty)
    cdef int across = 11 - abs_step(step), square
    cdef Bitboard turns = (
        landings & in_sight_of(victims & search.exposed[across - 5], across, search.empty)
    )
    cdef bint goes_on = fly_along(search, jumped, step, victims, taken)
    while turns:
        square = lowest_bit(turns)
        turns &= turns - 1
        goes_on |= fly_along(search, square, across, victims, taken)
        goes_on |= fly_along(search, square, -across, victims, taken)
    if not goes_on and taken >= search.most:
        while landings:
            record_capture(search, lowest_bit(landings), victims, taken)
            landings &= landings - 1


cdef inline void start_flying_capture(CaptureSearch* search) noexcept nogil:
    cdef Bitboard opp = search.opp, empty = search.empty
    search.exposed[0] = opp & empty << 5 & empty >> 5
    search.exposed[1] = opp & empty << 6 & empty >> 6
    fly_along(search, search.origin, -6, opp, 0)
    fly_along(search, search.origin, -5, opp, 0)
    fly_along(search, search.origin, 5, opp, 0)
    fly_along(search, search.origin, 6, opp, 0)


cdef inline void find_captures(
    const Position* position, MoveList* moves, bint most_only
) noexcept nogil:
    cdef CaptureSearch search
    cdef Bitboard empty = empty_squares(position)
    cdef Bitboard flying = 0 if position.switches & SHORT_KINGS else position.own & position.kings
    cdef Bitboard short_range = short_capturers(position, empty) & ~flying
    cdef int only_towards = 0
    moves.count = 0
    search.moves = moves
    search.opp = position.opp
    search.most = 0
    search.most_only = most_only
    while short_range:
        search.origin = lowest_bit(short_range)
        short_range &= short_range - 1
        search.empty = empty | bit(search.origin)
        if position.switches & FORWARD_CAPTURES:
            only_towards = 0 if position.kings & bit(search.origin) else forward(position)
        extend_short_capture(&search, search.origin, position.opp, 0, only_towards)
    while flying:
        search.origin = lowest_bit(flying)
        flying &= flying - 1
        search.empty = empty | bit(search.origin)
        start_flying_capture(&search)


cdef inline void generate_captures(const Position* position, MoveList* moves) noexcept nogil:
    find_captures(position, moves, not position.switches & FREE_CHOICE)


cdef inline PackedMove* write_steps(PackedMove* out, Bitboard targets, int step) noexcept nogil:
    cdef int target
    while targets:
        target = lowest_bit(targets)
        targets &= targets - 1
        out[0] = pack_move(target - step, target, 0)
        out += 1
    return out


cdef inline void generate_quiet_moves(const Position* position, MoveList* moves) noexcept nogil:
    cdef Bitboard empty = empty_squares(position), targets
    cdef Bitboard men = position.own & ~position.kings, kings = position.own & position.kings
    cdef int ahead = forward(position), origin
    cdef PackedMove* out = moves.moves
    out = write_steps(out, stepped(men, 5 * ahead) & empty, 5 * ahead)
    out = write_steps(out, stepped(men, 6 * ahead) & empty, 6 * ahead)
    while kings:
        origin = lowest_bit(kings)
        kings &= kings - 1
        targets = king_targets(origin, position.switches, empty)
        while targets:
            out[0] = pack_move(origin, lowest_bit(targets), 0)
            out += 1
            targets &= targets - 1
    moves.count = <int>(out - moves.moves)


cdef inline int count_quiet_moves(const Position* position) noexcept nogil:
    cdef Bitboard empty = empty_squares(position)
    cdef Bitboard men = position.own & ~position.kings, kings = position.own & position.kings
    cdef int ahead = forward(position)
    cdef int count = (
        popcount(stepped(men, 5 * ahead) & empty) + popcount(stepped(men, 6 * ahead) & empty)
    )
    while kings:
        count += popcount(king_targets(lowest_bit(kings), position.switches, empty))
        kings &= kings - 1
    return count


cdef void generate_moves(const Position* position, MoveList* moves) noexcept nogil:
    if has_capture(position):
        generate_captures(position, moves)
    else:
        generate_quiet_moves(position, moves)


cdef void generate_any_captures(const Position* position, MoveList* moves) noexcept nogil:
    find_captures(position, moves, False)


cdef bint must_capture(const Position* position) noexcept nogil:
    return has_capture(position)
