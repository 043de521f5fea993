# Exact values from the solver's yes/no answers. All are for the makers, over the whole deal.
# Uses: position, rules, solver, solver_state, table.

cdef uint64_t NO_DEADLINE = <uint64_t>-1


cdef struct Guesses:
    int lead
    int roem


cdef int ask(Solver* solver, const Position* position, int lead, int allowance) noexcept nogil:
    """A bound on the makers' final lead that tells whether it reaches `lead`."""
    cdef int makers = solver.makers, seat = position.turn, value
    cdef int so_far = position.points[makers] - position.points[makers ^ 1]
    cdef Stakes stakes = Stakes(0, allowance)
    if solver.with_roem:
        so_far, stakes.sweepers = makers_lead(position), sweepers(position)
    lead = lead - so_far if seat & 1 == makers else 1 - lead + so_far
    if position.trick.size:
        value = search_reply(solver, position.left, &position.trick, seat, lead, stakes)
    else:
        value = search_lead(solver, position.left, seat, lead, stakes)
    return so_far + for_seat(position, seat, value)


cdef int final_lead(Solver* solver, const Position* position, int floor, int guess) noexcept nogil:
    """The makers' lead under best play, or `floor` if that is more. Leads are always even."""
    cdef Bracket found = bracket(floor // 2, 2000, guess // 2, 2)
    while found.lower < found.upper and not solver.out_of_time:
        narrow(&found, ask(solver, position, 2 * found.target, NO_ALLOWANCE) >> 1)
    return max(floor, min(2 * found.lower, 2 * found.upper))


cdef int roem_when_nat(Solver* solver, const Position* position, int guess) noexcept nogil:
    """The roem and pit still to fall when makers who cannot escape nat keep them lowest."""
    cdef int most = roem_ceiling(solver, position.left | position.trick.cards) + PIT
    cdef Bracket found = bracket(0, most // 10, guess // 10, 2)
    cdef bint is_more
    cdef int tens
    while found.lower < found.upper and not solver.out_of_time:
        # Roem comes in tens, but never as 10 or 30: those allowances equal 0 and 20.
        tens = found.target - 1 - (found.target == 2 or found.target == 4)
        is_more = ask(solver, position, 1, 10 * tens) <= 0
        narrow(&found, found.target + (found.target == 1 or found.target == 3) if is_more else tens)
    return 10 * found.lower


cdef int position_value(
    Solver* solver, Position position, int objective, Guesses* guesses
) noexcept nogil:
    """For the loaded position, or one that follows from it."""
    cdef int fallen
    if tricks_left(&position) <= 1:
        while position.left:
            play_card(&position, lowest_bit(position.hands[position.turn]))
        if objective == POINTS:
            return position.points[solver.makers]
        return makers_lead(&position) if objective == DIFFERENCE else makers_score(&position)
    guesses.lead = final_lead(solver, &position, 0 if objective == SCORE else -4000, guesses.lead)
    if objective == POINTS:
        return (guesses.lead + ALL_POINTS) // 2
    if objective == DIFFERENCE or guesses.lead > 0:
        return guesses.lead
    fallen = position.roem[0] + position.roem[1]
    guesses.roem = fallen + roem_when_nat(solver, &position, guesses.roem - fallen)
    return -ALL_POINTS - guesses.roem


cdef int solved_value(
    Solver* solver, const Position* root, int card, int objective, Guesses* guesses
) noexcept nogil:
    """The value of a legal card in the loaded position; meaningless once out of time."""
    cdef Position position = root[0]
    play_card(&position, card)
    return position_value(solver, position, objective, guesses)


cdef inline int memory_bits(int tricks) noexcept nogil:
    return min(max(2 * tricks + 1, 4), 16)


cdef bint open_solver(Solver* solver, int bits, uint64_t deadline) noexcept nogil:
    """False when out of memory; otherwise the caller frees `memory.entries`."""
    solver.nodes, solver.deadline, solver.out_of_time = 0, deadline, False
    return open_memory(&solver.memory, bits)
