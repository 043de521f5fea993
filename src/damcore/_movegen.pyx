# Legal moves on bitboards, under the rule switches of any variant.
#
# A function that takes `Rules` is compiled three times: for dammen and for checkers, with every
# switch folded away, and for any game. The functions at the end pick one of those.
#
# While a capture is under way its pieces stay on the board: they leave `victims`, so that none is
# jumped twice, but never join `empty`, so they block. The origin is empty from the start.

from damcore._core.movelist cimport MoveList, append_move
from damcore._core.position cimport (
    CAPTURES_BY_WORTH,
    CHECKERS,
    FIRST_KING_WINS,
    FORWARD_CAPTURES,
    FREE_CHOICE,
    FULL_RUN,
    HALT_BEHIND_KING,
    NO_SWITCHES,
    ORTHOGONAL_CAPTURES,
    PLAYABLE,
    RUN_SQUARE,
    SHORT_KINGS,
    SMALL_BOARD,
    Bitboard,
    PackedMove,
    Position,
    bit,
    first_obstacle,
    first_on,
    forward,
    free_on,
    king_targets,
    neighbours,
    orthogonal_ray,
    pack_move,
    ray,
    run_of,
    stepped,
    successor_under,
)
from damcore._core.visits cimport Visits, close_visits, is_revisit, open_visits
from native_platform cimport likely, lowest_bit, popcount

cdef enum Dammen:
    AS_DAMMEN

cdef enum Checkers:
    AS_CHECKERS

cdef enum AnyGame:
    AS_ANY_GAME

ctypedef fused Rules:
    Dammen
    Checkers
    AnyGame

cdef enum:
    # Twice 100 and 199, which leaves a point for capturing with a king: that only breaks ties.
    MAN_WORTH = 200
    KING_WORTH = 398
    # A line is known by its step.
    ROW = 1
    COLUMN = 11
    MOST_FORBIDDEN_CAPTURES = 2000  # of a game by worth; they only serve to explain a refusal

cdef int[4] LINES = [5, 6, ROW, COLUMN]


cdef struct CaptureSearch:
    MoveList* moves
    Bitboard opp
    Bitboard kings
    Bitboard empty
    Bitboard exposed[COLUMN + 1]  # by line: the pieces with room on both sides
    int origin
    int most  # the largest haul so far, in pieces or in worth; stays 0 with FREE_CHOICE
    int switches
    Visits visits  # of this origin, with ORTHOGONAL_CAPTURES


cdef inline int applied(int switches, Rules rules) noexcept nogil:
    return 0 if Rules is Dammen else CHECKERS if Rules is Checkers else switches


cdef inline Bitboard vacant(const Position* position, Rules rules) noexcept nogil:
    return PLAYABLE[applied(position.switches, rules) & SMALL_BOARD] ^ (position.own | position.opp)


cdef inline bint is_won_by_crowning(const Position* position, Rules rules) noexcept nogil:
    return applied(position.switches, rules) & FIRST_KING_WINS and position.kings


cdef inline Bitboard resting_king(const Position* position, int side) noexcept nogil:
    """The one that may only capture, since its run is full."""
    cdef int run = run_of(position, side)
    return bit(run & RUN_SQUARE) if run >= FULL_RUN else 0


cdef inline Bitboard quiet_movers(const Position* position, Rules rules) noexcept nogil:
    if Rules is not AnyGame:
        return position.own
    elif is_won_by_crowning(position, rules):
        return 0
    else:
        return position.own & ~resting_king(position, position.side)


cdef inline Bitboard inside_rows(Bitboard squares) noexcept nogil:
    """Not the first or last of a row, from which a shift by one would reach the next row."""
    return squares & 0x1CE39C738E71CEULL


cdef inline Bitboard jumpers(Bitboard opp, Bitboard empty, int step) noexcept nogil:
    """The squares from which a short jump in this direction is possible."""
    return stepped(opp & stepped(empty, -step), -step)


cdef inline Bitboard orthogonal_jumpers(Bitboard opp, Bitboard empty) noexcept nogil:
    return (
        (inside_rows(opp) & empty >> ROW) >> ROW | (inside_rows(opp) & empty << ROW) << ROW
        | (opp & empty >> COLUMN) >> COLUMN | (opp & empty << COLUMN) << COLUMN
    )


cdef inline Bitboard short_capturers(
    const Position* position, Bitboard empty, Rules rules
) noexcept nogil:
    """The pieces that can take a neighbour."""
    cdef int ahead, switches = applied(position.switches, rules)
    cdef Bitboard opp = position.opp
    if switches & FORWARD_CAPTURES:
        ahead = forward(position)
        return position.own & (
            jumpers(opp, empty, 5 * ahead) | jumpers(opp, empty, 6 * ahead)
            | position.kings & (jumpers(opp, empty, -5 * ahead) | jumpers(opp, empty, -6 * ahead))
        )
    return position.own & (
        jumpers(opp, empty, 5) | jumpers(opp, empty, 6)
        | jumpers(opp, empty, -5) | jumpers(opp, empty, -6)
        | (orthogonal_jumpers(opp, empty) if switches & ORTHOGONAL_CAPTURES else 0)
    )


cdef inline Bitboard flying_victims(int king, Bitboard opp, Bitboard empty) noexcept nogil:
    return opp & (
        first_obstacle(king, 5, empty) & empty >> 5 | first_obstacle(king, -5, empty) & empty << 5
        | first_obstacle(king, 6, empty) & empty >> 6 | first_obstacle(king, -6, empty) & empty << 6
    )


cdef inline Bitboard orthogonal_victims(
    int king, int line, Bitboard opp, Bitboard empty
) noexcept nogil:
    return opp & (
        first_on(orthogonal_ray(king, line), line, empty) & empty >> line
        | first_on(orthogonal_ray(king, -line), -line, empty) & empty << line
    )


cdef inline bint sees_capture(const Position* position, Rules rules) noexcept nogil:
    cdef int switches = applied(position.switches, rules)
    cdef Bitboard empty = vacant(position, rules), kings = position.own & position.kings
    cdef Bitboard found = short_capturers(position, empty, rules)
    if kings and not switches & SHORT_KINGS:
        while kings and not found:
            found = flying_victims(lowest_bit(kings), position.opp, empty)
            if switches & ORTHOGONAL_CAPTURES:
                found |= orthogonal_victims(lowest_bit(kings), COLUMN, position.opp, empty)
                found |= orthogonal_victims(
                    lowest_bit(kings), ROW, inside_rows(position.opp), empty
                )
            kings &= kings - 1
    return found != 0 and not is_won_by_crowning(position, rules)


cdef inline bint sees_quiet_move(const Position* position, Rules rules) noexcept nogil:
    cdef int ahead = forward(position)
    cdef Bitboard movers = quiet_movers(position, rules)
    return vacant(position, rules) & (
        stepped(movers, 5 * ahead) | stepped(movers, 6 * ahead)
        | neighbours(movers & position.kings)
    ) != 0


cdef inline int haul_of(const CaptureSearch* search, Bitboard victim, Rules rules) noexcept nogil:
    if applied(search.switches, rules) & CAPTURES_BY_WORTH:
        return KING_WORTH if search.kings & victim else MAN_WORTH
    return 1


cdef inline bint adds_nothing(
    CaptureSearch* search, int square, int step, Bitboard victims
) noexcept nogil:
    """Whether another route has led here, going this way, with the same pieces left."""
    cdef Bitboard direction = (step + COLUMN) % 13  # which differs for all eight
    return is_revisit(&search.visits, victims << 10 | direction << 6 | <Bitboard>(square + 1))


cdef inline bint falls_short(
    const CaptureSearch* search, Bitboard victims, int haul
) noexcept nogil:
    """Whether a king that took every piece that can still be jumped would take too little."""
    victims &= search.exposed[5] | search.exposed[6] | search.exposed[ROW] | search.exposed[COLUMN]
    return (
        haul + MAN_WORTH * popcount(victims & ~search.kings)
        + KING_WORTH * popcount(victims & search.kings)
    ) < search.most


cdef inline void record_capture(
    CaptureSearch* search, int target, Bitboard victims, int haul, Rules rules
) noexcept nogil:
    cdef MoveList* moves = search.moves
    cdef PackedMove move = pack_move(search.origin, target, search.opp ^ victims)
    cdef int switches = applied(search.switches, rules), i
    if haul > search.most and not switches & FREE_CHOICE:
        search.most = haul
        moves.count = 0
    elif switches & FREE_CHOICE and switches & CAPTURES_BY_WORTH and (
        moves.count >= MOST_FORBIDDEN_CAPTURES
    ):
        return
    elif haul > 2:
        # Routes with the same ends and the same pieces are one move.
        for i in range(moves.count):
            if moves.moves[i] == move:
                return
    append_move(moves, move)


cdef void extend_short_capture(
    CaptureSearch* search, int square, Bitboard victims, int haul, int only_towards, Rules rules
) noexcept nogil:
    """Jump on from `square`; `only_towards` is the sign of the allowed steps, or 0 for all."""
    cdef Bitboard here = bit(square), jumped, empty = search.empty
    cdef Bitboard jumpable = 0
    cdef int switches = applied(search.switches, rules)
    if only_towards >= 0 or not switches & FORWARD_CAPTURES:
        jumpable |= here << 5 & empty >> 5 | here << 6 & empty >> 6
    if only_towards <= 0 or not switches & FORWARD_CAPTURES:
        jumpable |= here >> 5 & empty << 5 | here >> 6 & empty << 6
    if switches & ORTHOGONAL_CAPTURES:
        if adds_nothing(search, square, 0, victims):
            return
        jumpable |= inside_rows(here << ROW & empty >> ROW | here >> ROW & empty << ROW)
        jumpable |= here << COLUMN & empty >> COLUMN | here >> COLUMN & empty << COLUMN
    jumpable &= victims
    if not jumpable and haul >= search.most:
        record_capture(search, square, victims, haul, rules)
    while jumpable:
        jumped = jumpable & (0 - jumpable)
        jumpable ^= jumped
        extend_short_capture(
            search, 2 * lowest_bit(jumped) - square, victims ^ jumped,
            haul + haul_of(search, jumped, rules), only_towards, rules,
        )


cdef inline Bitboard flight(int square, int step, Rules rules) noexcept nogil:
    if Rules is AnyGame:
        if abs_step(step) == ROW or abs_step(step) == COLUMN:
            return orthogonal_ray(square, step)
    return ray(square, step)


cdef inline bint fly_along(
    CaptureSearch* search, int square, int step, Bitboard victims, int haul, Rules rules
) noexcept nogil:
    """Take the next piece in one direction, if that is possible, and go on from there."""
    cdef Bitboard victim = (
        first_on(flight(square, step, rules), step, search.empty)
        & victims & search.exposed[abs_step(step)]
    )
    if victim:
        haul += haul_of(search, victim, rules)
        land_behind(search, lowest_bit(victim), step, victims ^ victim, haul, rules)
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


cdef inline bint turn_onto(
    CaptureSearch* search, Bitboard landings, int line, Bitboard victims, int haul, Rules rules
) noexcept nogil:
    """Whether the capture goes on along this line from any of the landing squares."""
    cdef Bitboard turns = landings & in_sight_of(victims & search.exposed[line], line, search.empty)
    cdef bint goes_on = False
    while turns:
        goes_on |= fly_along(search, lowest_bit(turns), line, victims, haul, rules)
        goes_on |= fly_along(search, lowest_bit(turns), -line, victims, haul, rules)
        turns &= turns - 1
    return goes_on


cdef void land_behind(
    CaptureSearch* search, int jumped, int step, Bitboard victims, int haul, Rules rules
) noexcept nogil:
    """A flying king has jumped a piece: try straight on, each turn, and stopping."""
    cdef Bitboard landings = free_on(flight(jumped, step, rules), step, search.empty)
    cdef int switches = applied(search.switches, rules), i
    if switches & ORTHOGONAL_CAPTURES and (
        falls_short(search, victims, haul) or adds_nothing(search, jumped, step, victims)
    ):
        return
    cdef bint goes_on = fly_along(search, jumped, step, victims, haul, rules)
    if switches & ORTHOGONAL_CAPTURES:
        for i in range(4):
            if LINES[i] != abs_step(step):
                goes_on |= turn_onto(search, landings, LINES[i], victims, haul, rules)
    else:
        goes_on |= turn_onto(search, landings, 5 + 6 - abs_step(step), victims, haul, rules)
    if not goes_on and haul >= search.most:
        if switches & HALT_BEHIND_KING and search.kings & bit(jumped):
            landings = bit(jumped + step)
        while landings:
            record_capture(search, lowest_bit(landings), victims, haul, rules)
            landings &= landings - 1


cdef inline void start_flying_capture(CaptureSearch* search, Rules rules) noexcept nogil:
    cdef Bitboard opp = search.opp, empty = search.empty
    cdef int switches = applied(search.switches, rules)
    cdef int haul = switches & CAPTURES_BY_WORTH != 0
    search.exposed[5] = opp & empty << 5 & empty >> 5
    search.exposed[6] = opp & empty << 6 & empty >> 6
    if switches & ORTHOGONAL_CAPTURES:
        search.exposed[ROW] = inside_rows(opp) & empty << ROW & empty >> ROW
        search.exposed[COLUMN] = opp & empty << COLUMN & empty >> COLUMN
        turn_onto(search, bit(search.origin), ROW, opp, haul, rules)
        turn_onto(search, bit(search.origin), COLUMN, opp, haul, rules)
    fly_along(search, search.origin, -6, opp, haul, rules)
    fly_along(search, search.origin, -5, opp, haul, rules)
    fly_along(search, search.origin, 5, opp, haul, rules)
    fly_along(search, search.origin, 6, opp, haul, rules)


cdef inline void find_captures(
    const Position* position, MoveList* moves, Rules rules
) noexcept nogil:
    cdef CaptureSearch search
    cdef int only_towards = 0, switches = applied(position.switches, rules)
    cdef Bitboard empty = vacant(position, rules)
    cdef Bitboard flying = 0 if switches & SHORT_KINGS else position.own & position.kings
    cdef Bitboard short_range = short_capturers(position, empty, rules) & ~flying
    moves.count = 0
    search.moves = moves
    search.opp = position.opp
    search.kings = position.kings
    search.most = 0
    search.switches = switches
    while short_range:
        search.origin = lowest_bit(short_range)
        short_range &= short_range - 1
        search.empty = empty | bit(search.origin)
        if switches & FORWARD_CAPTURES:
            only_towards = 0 if position.kings & bit(search.origin) else forward(position)
        if Rules is AnyGame:
            open_visits(&search.visits)
        extend_short_capture(&search, search.origin, position.opp, 0, only_towards, rules)
        if Rules is AnyGame:
            close_visits(&search.visits)
    while flying:
        search.origin = lowest_bit(flying)
        flying &= flying - 1
        search.empty = empty | bit(search.origin)
        if Rules is AnyGame:
            open_visits(&search.visits)
        start_flying_capture(&search, rules)
        if Rules is AnyGame:
            close_visits(&search.visits)


cdef inline PackedMove* write_steps(PackedMove* out, Bitboard targets, int step) noexcept nogil:
    cdef int target
    while targets:
        target = lowest_bit(targets)
        targets &= targets - 1
        out[0] = pack_move(target - step, target, 0)
        out += 1
    return out


cdef inline void find_quiet_moves(
    const Position* position, MoveList* moves, Rules rules
) noexcept nogil:
    cdef Bitboard empty = vacant(position, rules), movers = quiet_movers(position, rules), targets
    cdef Bitboard men = movers & ~position.kings, kings = movers & position.kings
    cdef int ahead = forward(position), origin
    cdef PackedMove* out = moves.moves
    out = write_steps(out, stepped(men, 5 * ahead) & empty, 5 * ahead)
    out = write_steps(out, stepped(men, 6 * ahead) & empty, 6 * ahead)
    while kings:
        origin = lowest_bit(kings)
        kings &= kings - 1
        targets = king_targets(origin, applied(position.switches, rules), empty)
        while targets:
            out[0] = pack_move(origin, lowest_bit(targets), 0)
            out += 1
            targets &= targets - 1
    moves.count = <int>(out - moves.moves)


cdef inline int count_quiet_moves(const Position* position, Rules rules) noexcept nogil:
    cdef Bitboard empty = vacant(position, rules), movers = quiet_movers(position, rules)
    cdef Bitboard men = movers & ~position.kings, kings = movers & position.kings
    cdef int ahead = forward(position)
    cdef int count = (
        popcount(stepped(men, 5 * ahead) & empty) + popcount(stepped(men, 6 * ahead) & empty)
    )
    while kings:
        count += popcount(king_targets(lowest_bit(kings), applied(position.switches, rules), empty))
        kings &= kings - 1
    return count


cdef inline void find_moves(const Position* position, MoveList* moves, Rules rules) noexcept nogil:
    if sees_capture(position, rules):
        find_captures(position, moves, rules)
    else:
        find_quiet_moves(position, moves, rules)


cdef inline bint step_to(
    const Position* position, PackedMove move, Position* after, Rules rules
) noexcept nogil:
    after[0] = successor_under(position, move, applied(position.switches, rules))
    return sees_capture(after, rules)


cdef inline bint play_move(
    const Position* position, PackedMove move, Position* after
) noexcept nogil:
    """Sets the position after a move, and returns whether the reply must capture."""
    if likely(not position.switches):
        return step_to(position, move, after, AS_DAMMEN)
    if position.switches == CHECKERS:
        return step_to(position, move, after, AS_CHECKERS)
    return step_to(position, move, after, AS_ANY_GAME)


cdef inline bint play_among_men(
    const Position* position, PackedMove move, Position* after
) noexcept nogil:
    """As `play_move`, for dammen without kings."""
    after[0] = successor_under(position, move, NO_SWITCHES)
    return short_capturers(after, vacant(after, AS_DAMMEN), AS_DAMMEN) != 0


cdef inline bint has_capture(const Position* position) noexcept nogil:
    if likely(not position.switches):
        return sees_capture(position, AS_DAMMEN)
    return sees_capture(position, AS_ANY_GAME)


cdef inline bint has_quiet_move(const Position* position) noexcept nogil:
    if likely(not position.switches):
        return sees_quiet_move(position, AS_DAMMEN)
    return sees_quiet_move(position, AS_ANY_GAME)


cdef inline void generate_captures(const Position* position, MoveList* moves) noexcept nogil:
    """For a position that has one."""
    if likely(not position.switches):
        find_captures(position, moves, AS_DAMMEN)
    elif position.switches == CHECKERS:
        find_captures(position, moves, AS_CHECKERS)
    else:
        find_captures(position, moves, AS_ANY_GAME)


cdef inline void generate_quiet_moves(const Position* position, MoveList* moves) noexcept nogil:
    if likely(not position.switches):
        find_quiet_moves(position, moves, AS_DAMMEN)
    else:
        find_quiet_moves(position, moves, AS_ANY_GAME)


cdef void generate_moves(const Position* position, MoveList* moves) noexcept nogil:
    if has_capture(position):
        generate_captures(position, moves)
    else:
        generate_quiet_moves(position, moves)


cdef void generate_any_captures(const Position* position, MoveList* moves) noexcept nogil:
    cdef Position lenient = position[0]
    lenient.switches = position.switches & ~HALT_BEHIND_KING | FREE_CHOICE
    generate_captures(&lenient, moves)


cdef bint must_capture(const Position* position) noexcept nogil:
    return has_capture(position)
