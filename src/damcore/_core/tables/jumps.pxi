# The captures of a base, for all the squares of the rover at once.
#
# Each route carries the rover's squares for which it is possible. The rover may stand in its way,
# be taken on it, or be the piece that captures. As in a game, captured pieces block until the end.
#
# Uses: placements, planes.

from damcore._core.position cimport (
    FORWARD_CAPTURES,
    FREE_CHOICE,
    SHORT_KINGS,
    Bitboard,
    stepped,
)


cdef extern from * nogil:
    """
    static const int DC_STEPS[4] = {5, 6, -5, -6};
    """
    # Black's men take the first two, and White's the others. Constant, so that loops unroll.
    const int STEPS "DC_STEPS"[4]


cdef struct Choices:
    # Of the rover's squares, those on which there is such a move:
    Bitboard any
    Bitboard winning
    Bitboard safe  # that does not lose

cdef struct Jumps:
    Shop* shop
    const Base* base
    int turn
    int rover
    Choices by_count[MAX_TABLE_PIECES]  # of the pieces taken
    # Of the piece that captures:
    Bitboard own  # the other pieces of its side
    int group
    bint flies
    int first_step
    int last_step
    Bitboard empty
    Bitboard blocking  # all squares, or none if it is the rover itself
    Bitboard near_victims  # at least the squares from which it can take a piece of the base
    # The last word that was looked up with this piece as the rover:
    Bitboard known_victims
    Word known


cdef inline void add_choice(Choices* choices, Bitboard squares, Word after) noexcept nogil:
    choices.any |= squares
    choices.winning |= squares & after.lost
    choices.safe |= squares & ~after.won


cdef inline Base base_with(
    const Jumps* jumps, Bitboard victims, int group, Bitboard landing
) noexcept nogil:
    # The same for each group, so that none is picked out by a store that the next load waits for.
    cdef Bitboard kept = jumps.own | victims
    cdef Base base
    cdef int each
    for each in range(GROUPS):
        base.groups[each] = jumps.base.groups[each] & kept | (landing if each == group else 0)
    return base


cdef Word word_by_landing(Jumps* jumps, Bitboard victims, int group) noexcept nogil:
    """When no rover is left to vary, the capturer stands in: one word for all its landings."""
    cdef Base base
    if not victims:
        return Word(0, ~<Bitboard>0)
    if jumps.known_victims != victims or not jumps.group & KINGS:
        base = base_with(jumps, victims, group, 0)
        jumps.known = word_of(jumps.shop, &base, jumps.turn ^ 1, group)
        jumps.known_victims = victims
    return jumps.known


cdef void end_route(
    Jumps* jumps, Bitboard landing, Bitboard victims, Bitboard squares, int taken, bint rover_stays
) noexcept nogil:
    cdef int group = jumps.group, other = jumps.turn ^ 1
    cdef Word after
    cdef Base base
    if landing & crowning_row(jumps.shop, jumps.turn):
        group |= KINGS
    if rover_stays and (victims or jumps.rover & 1 == other):
        base = base_with(jumps, victims, group, landing)
        after = word_of(jumps.shop, &base, other, jumps.rover)
    else:
        after = word_by_landing(jumps, victims, group)
        after.won = 0 - <Bitboard>(after.won & landing != 0)
        after.lost = 0 - <Bitboard>(after.lost & landing != 0)
    add_choice(&jumps.by_count[0 if jumps.shop.switches & FREE_CHOICE else taken], squares, after)


cdef inline void land(
    Jumps* jumps, Bitboard landing, Bitboard victims, Bitboard squares, int taken, bint rover_stays
) noexcept nogil:
    if landing & jumps.near_victims or rover_stays and jumps.rover & 1 != jumps.turn:
        squares &= ~jump_on(jumps, landing, victims, squares, taken, rover_stays)
    if squares:
        end_route(jumps, landing, victims, squares, taken, rover_stays)


cdef Bitboard land_behind(
    Jumps* jumps, Bitboard victim, int step,
    Bitboard victims, Bitboard squares, int taken, bint rover_stays,
) noexcept nogil:
    """Returns the rover's squares for which there is room."""
    cdef Bitboard landing = stepped(victim, step) & jumps.empty
    cdef Bitboard possible = squares & ~(landing & jumps.blocking) if landing else 0
    squares = possible
    while landing and squares:
        land(jumps, landing, victims ^ victim, squares, taken + 1, rover_stays)
        landing = stepped(landing, step) & jumps.empty if jumps.flies else 0
        squares &= ~(landing & jumps.blocking)
    return possible


cdef inline void take_rover_in_flight(
    Jumps* jumps, Bitboard line, int step, Bitboard victims, Bitboard squares, int taken
) noexcept nogil:
    """Anywhere on an open line. A route that could go on is outdone by the longer one."""
    cdef Choices* choices = &jumps.by_count[taken + 1]
    cdef Bitboard turns = line & jumps.near_victims, turn, before
    cdef Word after = word_by_landing(jumps, victims, jumps.group)
    choices.any |= squares
    choices.winning |= squares & open_line(line & after.lost, -step, line, True)
    choices.safe |= squares & open_line(line & ~after.won, -step, line, True)
    while turns:
        turn = turns & (0 - turns)
        turns ^= turn
        before = squares & (turn - 1 if step > 0 else 0 - 2 * turn)
        if before:
            jump_on(jumps, turn, victims, before, taken + 1, False)


cdef inline Bitboard jump_along(
    Jumps* jumps, Bitboard start, int step,
    Bitboard victims, Bitboard squares, int taken, bint rover_stays,
) noexcept nogil:
    cdef Bitboard line = open_line(start, step, jumps.empty, True) if jumps.flies else 0
    cdef Bitboard possible = 0, victim = stepped(start | line, step) & victims
    if rover_stays and jumps.rover & 1 != jumps.turn:
        possible = squares & stepped(jumps.empty, -step) & (line | stepped(start, step))
        if possible and jumps.flies:
            take_rover_in_flight(jumps, line, step, victims, possible, taken)
        elif possible:
            land(jumps, stepped(possible, step), victims, possible, taken + 1, False)
    if victim & stepped(jumps.empty, -step):
        possible |= land_behind(
            jumps, victim, step, victims, squares & ~(line & jumps.blocking), taken, rover_stays
        )
    return possible


cdef Bitboard jump_on(
    Jumps* jumps, Bitboard start, Bitboard victims, Bitboard squares, int taken, bint rover_stays
) noexcept nogil:
    """Every way to go on from `start`. Returns the rover's squares for which there is one."""
    cdef Bitboard possible = 0
    if jumps.first_step == 0:
        possible |= jump_along(jumps, start, 5, victims, squares, taken, rover_stays)
        possible |= jump_along(jumps, start, 6, victims, squares, taken, rover_stays)
    if jumps.last_step == 4:
        possible |= jump_along(jumps, start, -5, victims, squares, taken, rover_stays)
        possible |= jump_along(jumps, start, -6, victims, squares, taken, rover_stays)
    return possible


cdef inline Bitboard open_line(Bitboard start, int step, Bitboard empty, bint flies) noexcept nogil:
    """The empty squares that pieces can reach in one direction."""
    cdef Bitboard line = stepped(start, step) & empty
    if flies:
        line |= stepped(line, step) & empty
        empty &= stepped(empty, step)
        line |= stepped(line, 2 * step) & empty
        empty &= stepped(empty, 2 * step)
        line |= stepped(line, 4 * step) & empty
        line |= stepped(line, 4 * step) & empty
    return line


cdef inline void choose_piece(
    Jumps* jumps, const Base* base, int group, Bitboard piece, Bitboard victims
) noexcept nogil:
    """`piece` is 0 for the rover."""
    cdef int switches = jumps.shop.switches, direction, step
    cdef bint only_forwards = switches & FORWARD_CAPTURES and not group & KINGS
    jumps.base, jumps.own = base, occupied_by(base) ^ victims ^ piece
    jumps.group, jumps.flies = group, group & KINGS and not switches & SHORT_KINGS
    jumps.first_step = 2 * (1 - jumps.turn) if only_forwards else 0
    jumps.last_step = jumps.first_step + (2 if only_forwards else 4)
    jumps.empty, jumps.blocking = empty_in(jumps.shop, base) | piece, ~<Bitboard>0 if piece else 0
    jumps.known_victims = 0
    jumps.near_victims = attacking_squares(jumps, victims)


cdef inline Bitboard attacking_squares(const Jumps* jumps, Bitboard victims) noexcept nogil:
    cdef Bitboard squares = 0, empty = jumps.empty
    cdef int direction, step
    for direction in range(4):
        step = STEPS[direction]
        if jumps.first_step <= direction < jumps.last_step:
            squares |= open_line(victims & stepped(empty, -step), -step, empty, jumps.flies)
    return squares


cdef inline void jump_with_rover(Jumps* jumps, Bitboard victims, Bitboard squares) noexcept nogil:
    cdef Bitboard exposed, victim, origins
    cdef int direction, step
    for direction in range(jumps.first_step, jumps.last_step):
        step = STEPS[direction]
        exposed = victims & stepped(jumps.empty, -step) & stepped(jumps.empty, step)
        while exposed:
            victim = exposed & (0 - exposed)
            exposed ^= victim
            origins = squares & open_line(victim, -step, jumps.empty, jumps.flies)
            land_behind(jumps, victim, step, victims, origins, 0, False)


cdef Bitboard must_capture_on(
    const Shop* shop, const Base* base, int turn, int rover
) noexcept nogil:
    """The squares of the rover for which there is a capture."""
    cdef Bitboard empty = empty_in(shop, base), found = 0, movers, kings = base.groups[turn | KINGS]
    cdef Bitboard victims = base.groups[turn ^ 1] | base.groups[turn ^ 1 | KINGS]
    cdef Bitboard exposed, sight, victim
    cdef bint flies = not shop.switches & SHORT_KINGS, is_for_men
    cdef int direction, step
    for direction in range(4):
        step = STEPS[direction]
        is_for_men = not shop.switches & FORWARD_CAPTURES or (direction < 2) == turn
        movers = kings | (base.groups[turn] if is_for_men else 0)
        sight = stepped(movers | (open_line(kings, step, empty, True) if flies else 0), step)
        exposed = victims & stepped(empty, -step)
        if rover & 1 != turn:
            found |= sight & stepped(empty, -step)
        elif rover & KINGS or is_for_men:
            found |= open_line(exposed, -step, empty, flies and rover & KINGS)
        exposed &= sight
        while exposed:
            victim = exposed & (0 - exposed)
            exposed ^= victim
            found |= ~(open_line(victim, -step, empty, True) | stepped(victim, step))
    return found


cdef Choices captures_of(
    Shop* shop, const Base* base, int turn, int rover, Bitboard squares
) noexcept nogil:
    """The legal ones, with the rover on these squares."""
    cdef Bitboard victims = base.groups[turn ^ 1] | base.groups[turn ^ 1 | KINGS], rest, piece
    cdef Choices legal = Choices(0, 0, 0)
    cdef Jumps jumps
    cdef int are_kings, group, count
    jumps.shop, jumps.turn, jumps.rover = shop, turn, rover
    for count in range(MAX_TABLE_PIECES):
        jumps.by_count[count] = legal
    for are_kings in range(2):
        group = turn + KINGS * are_kings
        rest = base.groups[group]
        while rest:
            piece = rest & (0 - rest)
            rest ^= piece
            choose_piece(&jumps, base, group, piece, victims)
            if piece & jumps.near_victims or rover & 1 != turn:
                jump_on(&jumps, piece, victims, squares, 0, True)
    if rover & 1 == turn:
        choose_piece(&jumps, base, rover, 0, victims)
        jump_with_rover(&jumps, victims, squares)
    for count in range(MAX_TABLE_PIECES - 1, -1, -1):
        legal.winning |= jumps.by_count[count].winning & ~legal.any
        legal.safe |= jumps.by_count[count].safe & ~legal.any
        legal.any |= jumps.by_count[count].any
    return legal


cdef Word finished_word(
    Shop* shop, const Stored* table, const Base* base, int turn, int rover, Bitboard squares
) noexcept nogil:
    """Of a table that is built, with its captures played out."""
    cdef Choices captures = captures_of(shop, base, turn, rover, squares)
    cdef Word quiet = stored_word(shop, table, base, rover, squares & ~captures.any)
    return Word(quiet.won | captures.winning, quiet.lost | captures.any & ~captures.safe)
