# The exact open-card solver of klaverjas.
#
# The search answers yes/no questions, fail-soft: can the side to play win the rest of the deal
# by `target` or more, roem and pit included? The score of a nat contract is not such a sum, as
# all roem then counts against the makers. For that the search takes an `allowance`: the makers
# earn WITHIN_ALLOWANCE, which outweighs all else, if no more roem than that is still to fall.
# Uses: cards, ordering, position, rules, shapes, solver_state, table.


cdef bint can_meet(const Solver* solver, Cards cards) noexcept nogil:
    """Whether `cards` lie in different hands, so that they can fall in one trick."""
    cdef int seat
    cdef Cards held
    for seat in range(4):
        held = solver.hands[seat] & cards
        if held & (held - 1):
            return False
    return True


cdef void survey_suit(Solver* solver, int suit, int present) noexcept nogil:
    """Fills `most_roem` and `in_roem` for every subset of the cards that are present."""
    cdef int melds[ROEM_SET_LIMIT]
    cdef int count = 0, index, meld, holding = 0, most, used
    cdef bint is_trump = suit == 3
    for index in range(ROEM_SET_COUNT[is_trump] if solver.with_roem else 0):
        meld = ROEM_SETS[is_trump][index]
        if meld & present == meld and can_meet(solver, (<Cards>meld) << 8 * suit):
            melds[count] = meld
            count += 1
    while True:
        most = used = 0
        for index in range(count):
            meld = melds[index]
            if meld & holding == meld:
                used |= meld
                most = max(most, SUIT_ROEM[is_trump][meld] + solver.most_roem[suit][holding ^ meld])
        solver.most_roem[suit][holding], solver.in_roem[suit][holding] = most, used
        holding = (holding - present) & present
        if not holding:
            return


cdef void load_position(Solver* solver, const Position* position, int objective) noexcept nogil:
    cdef Cards present = position.left | position.trick.cards
    cdef int index
    for index in range(4):
        solver.hands[index] = position.hands[index]
    solver.makers = position.declarer & 1
    solver.amsterdam, solver.honour_fours = position.amsterdam, position.honour_fours
    solver.with_roem = objective != POINTS
    for index in range(4):
        survey_suit(solver, index, holding_of(present, 8 * index))
        survey_shapes(solver, index)
    solver.four_count = solver.depth = 0
    for index in range(8 if solver.with_roem else 0):
        if not FOUR_OF_A_KIND[index] & ~present and can_meet(solver, FOUR_OF_A_KIND[index]):
            solver.fours[solver.four_count] = FOUR_OF_A_KIND[index]
            solver.four_count += 1
    memset(solver.killers, 255, sizeof(solver.killers))
    memset(solver.replies, 255, sizeof(solver.replies))
    memset(solver.hints, 255, sizeof(solver.hints))
    forget(&solver.memory)


cdef inline int roem_ceiling(const Solver* solver, Cards left) noexcept nogil:
    cdef int index, most = 0
    for index in range(4):
        most += solver.most_roem[index][holding_of(left, 8 * index)]
    for index in range(solver.four_count):
        if not solver.fours[index] & ~left:
            most += roem_of(solver.fours[index], solver.honour_fours)
    return most


cdef inline bint are_alike(const Solver* solver, Cards present, int one, int other) noexcept nogil:
    """Whether two cards of a hand differ in nothing but their points."""
    cdef Cards both = bit(one) | bit(other)
    cdef int index
    if (one ^ other) & 24 or present & above(min(one, other)) & (bit(max(one, other)) - 1):
        return False
    if solver.in_roem[one >> 3][holding_of(present, one)] & holding_of(both, one):
        return False
    for index in range(solver.four_count):
        if solver.fours[index] & both and not solver.fours[index] & ~present:
            return False
    return True


cdef inline int last_trick(
    const Solver* solver, Cards left, int seat, Stakes stakes
) noexcept nogil:
    cdef Cards led = suit_of(lowest_bit(solver.hands[seat] & left))
    cdef Cards top = bit(highest_bit(left & (led | TRUMPS)))
    cdef int side = (top & (solver.hands[1] | solver.hands[3])) != 0
    cdef int extra = PIT * (stakes.sweepers >> side & 1), value
    if solver.with_roem:
        extra += roem_of(left, solver.honour_fours)
    value = points_of(&STANDARD, left) + LAST_TRICK + extra
    if extra <= stakes.allowance:
        value += WITHIN_ALLOWANCE if side == solver.makers else -WITHIN_ALLOWANCE
    return value if side == seat & 1 else -value


cdef int search_lead(
    Solver* solver, Cards left, int seat, int target, Stakes stakes
) noexcept nogil:
    """The start of a trick, with at least two to play."""
    cdef int side = seat & 1, lower, upper, value, best = -1, roem, at_stake
    cdef Cards ours = (solver.hands[seat] | solver.hands[seat ^ 2]) & left, theirs = left ^ ours
    cdef Cards our_tops = top_trumps(ours, theirs), their_tops = top_trumps(theirs, ours)
    cdef Trick trick

    # Top trumps take their own points, and stop the other side's pit.
    stakes.sweepers &= ~((our_tops != 0) << (side ^ 1) | (their_tops != 0) << side)
    roem = roem_ceiling(solver, left)
    at_stake = points_of(&STANDARD, left) + LAST_TRICK + roem
    lower = 2 * STANDARD.suit_points[1][our_tops >> 24] - at_stake
    upper = at_stake - 2 * STANDARD.suit_points[1][their_tops >> 24]
    lower -= PIT * (stakes.sweepers >> (side ^ 1) & 1)
    upper += PIT * (stakes.sweepers >> side & 1)
    if stakes.allowance >= 0:
        value = WITHIN_ALLOWANCE if side == solver.makers else -WITHIN_ALLOWANCE
        if roem + PIT * (stakes.sweepers != 0) <= stakes.allowance:
            return value + (lower if value > 0 else upper)
        lower, upper = lower + min(value, 0), upper + max(value, 0)
    if lower >= target:
        return lower
    if upper < target:
        return upper

    cdef uint64_t key = key_of(
        &solver.memory, left, seat | stakes.sweepers << 2 | (stakes.allowance + 10) // 10 << 4
    )
    cdef Entry* entry = entry_for(&solver.memory, key)
    if entry.key == key:
        lower, upper, best = entry.lower, entry.upper, entry.best
        if lower >= target:
            return lower
        if upper < target:
            return upper

    cdef Cards shape = shape_of(solver, left)
    cdef Entry* like = entry_for_shape(&solver.memory, key, shape)
    if like.key >> 32 == key >> 32 and shape_of(solver, <Cards>like.key) == shape:
        value = points_apart(solver, left, <Cards>like.key)
        lower, upper = max(lower, like.lower - value), min(upper, like.upper + value)
        best = like.best if best < 0 else best
        if lower >= target:
            return lower
        if upper < target:
            return upper

    solver.nodes += 1
    if solver.nodes & 1023 == 0 and monotonic_ns() > solver.deadline:
        solver.out_of_time = True
    if solver.out_of_time:
        return lower
    clear_trick(&trick)
    solver.depth += 1
    value = search_leads(solver, left, &trick, seat, target, stakes, &best)
    solver.depth -= 1
    if value >= target:
        lower = value
    else:
        upper = value
    entry[0] = like[0] = Entry(key, lower, upper, best)
    return value


cdef inline int search_card(
    Solver* solver, Cards left, const Trick* before, int seat, int card, int target, Stakes stakes
) noexcept nogil:
    cdef Trick trick = before[0]
    cdef int roem, gain
    add_card(&trick, seat, card)
    left ^= bit(card)
    if trick.size < 4:
        return -search_reply(solver, left, &trick, (seat + 1) & 3, 1 - target, stakes)
    roem = roem_of(trick.cards, solver.honour_fours) if solver.with_roem else 0
    gain = trick.points + roem
    stakes.sweepers &= 1 << (trick.winner & 1)
    stakes.allowance = max(stakes.allowance - roem, NO_ALLOWANCE)
    cdef bint won = not (trick.winner ^ seat) & 1
    cdef Cards hand = solver.hands[seat] & left
    if hand & (hand - 1):
        target = (target if won else 1 - target) - gain
        gain += search_lead(solver, left, trick.winner, target, stakes)
    else:
        gain += last_trick(solver, left, trick.winner, stakes)
    return gain if won else -gain


cdef inline int search_in_order(
    Solver* solver, Cards left, const Trick* trick, int seat, int target, Stakes stakes,
    int* keys, int count, int* refutation,
) noexcept nogil:
    cdef int tried[8]
    cdef int bounds[8]
    cdef int done, earlier, card, value, best = -BEYOND_ANY
    for done in range(count):
        card = take_best(keys, count - done)
        # Exchanging two like cards moves a value by at most twice their difference in points.
        value = target
        for earlier in range(done):
            if are_alike(solver, left | trick.cards, card, tried[earlier]):
                value = min(
                    value,
                    bounds[earlier]
                    + 2 * abs(STANDARD.points[card] - STANDARD.points[tried[earlier]]),
                )
        if value >= target:
            value = search_card(solver, left, trick, seat, card, target, stakes)
            if value >= target:
                refutation[0] = card
                return value
        tried[done], bounds[done] = card, value
        best = max(best, value)
    return best


cdef int search_leads(
    Solver* solver, Cards left, const Trick* trick, int seat, int target, Stakes stakes, int* best
) noexcept nogil:
    cdef int keys[8]
    cdef uint8_t* hint = hint_for(solver, solver.hands[seat] & left, left & TRUMPS)
    cdef int count = order_leads(solver, left, seat, best[0], hint[0], keys)
    cdef int value = search_in_order(solver, left, trick, seat, target, stakes, keys, count, best)
    if value >= target:
        solver.killers[seat][solver.depth] = hint[0] = best[0]
    return value


cdef int search_reply(
    Solver* solver, Cards left, const Trick* trick, int seat, int target, Stakes stakes
) noexcept nogil:
    cdef Cards legal = legal_in(trick, seat, solver.amsterdam, solver.hands[seat] & left)
    cdef int keys[8]
    cdef int count, value, best = 0
    if not legal & (legal - 1):
        return search_card(solver, left, trick, seat, lowest_bit(legal), target, stakes)
    cdef uint8_t* hint = hint_for(solver, legal, trick.cards)
    count = order_replies(solver, left, trick, seat, legal, hint[0], keys)
    value = search_in_order(solver, left, trick, seat, target, stakes, keys, count, &best)
    if value >= target:
        solver.replies[seat][trick.top] = hint[0] = best
    return value
