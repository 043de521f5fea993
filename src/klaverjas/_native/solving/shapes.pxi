# Positions of one shape: in every suit the same seats hold the cards, from high to low, and the
# same roem can fall. They play alike, so their values differ by no more than their card points do.
# Uses: cards, solver_state.

cdef void survey_shapes(Solver* solver, int suit) noexcept nogil:
    """Fills `shapes` for every subset of the cards in hand. It needs `most_roem`."""
    cdef int same_hand[8]
    cdef uint8_t lowest[256]    # the lowest cards that lie with the same seats
    cdef int16_t first[256]     # by `lowest`: the first such holding without roem
    cdef int present = 0, holding = 0, top, below, higher, seat, held
    for seat in range(4):
        held = holding_of(solver.hands[seat], 8 * suit)
        present |= held
        for top in range(8):
            if held >> top & 1:
                same_hand[top] = held
    memset(first, 255, sizeof(first))
    lowest[0] = solver.shapes[suit][0] = 0
    while holding != present:
        holding = (holding - present) & present
        top = highest_bit(holding)
        below = lowest[holding ^ 1 << top]
        higher = same_hand[top] & (above(highest_bit(below)) if below else PACK)
        lowest[holding] = below | higher & -higher
        solver.shapes[suit][holding] = holding
        if not solver.most_roem[suit][holding]:
            if first[lowest[holding]] < 0:
                first[lowest[holding]] = holding
            solver.shapes[suit][holding] = first[lowest[holding]]


cdef inline Cards shape_of(const Solver* solver, Cards left) noexcept nogil:
    return (
        solver.shapes[0][left & 255]
        | solver.shapes[1][left >> 8 & 255] << 8
        | solver.shapes[2][left >> 16 & 255] << 16
        | <Cards>solver.shapes[3][left >> 24] << 24
    )


cdef inline int points_apart(const Solver* solver, Cards one, Cards other) noexcept nogil:
    """The most by which the values of two sets of one shape can differ."""
    cdef Cards only_one = one & ~other, only_other = other & ~one
    cdef int total = 0, index
    for index in range(solver.four_count):
        if (solver.fours[index] & ~one == 0) or (solver.fours[index] & ~other == 0):
            return 2 * BEYOND_ANY
    while only_one:
        total += abs(
            STANDARD.points[lowest_bit(only_one)] - STANDARD.points[lowest_bit(only_other)]
        )
        only_one &= only_one - 1
        only_other &= only_other - 1
    return total
