# Which card the open-card search tries first. The weights are tuned for node counts; nothing
# here affects a value.
# Uses: cards, position, rules, solver_state.

cdef inline uint8_t* hint_for(Solver* solver, Cards choices, Cards context) noexcept nogil:
    cdef uint64_t key = <uint64_t>context << 32 | choices
    return &solver.hints[key * 0x9E3779B97F4A7C15ULL >> (64 - HINT_BITS)]


cdef inline int strongest_reply(
    const Solver* solver, Cards left, const Trick* trick, int seat
) noexcept nogil:
    """The highest card with which `seat` can contest the trick, or -1."""
    cdef Cards hand = solver.hands[seat] & left
    cdef Cards contenders = hand & trick.led or hand & TRUMPS
    return highest_bit(contenders) if contenders else -1


cdef inline int order_leads(
    const Solver* solver, Cards left, int seat, int best, int hint, int* keys
) noexcept nogil:
    cdef Cards cards = solver.hands[seat] & left
    cdef Cards second = solver.hands[(seat + 1) & 3] & left
    cdef Cards partner = solver.hands[seat ^ 2] & left
    cdef Cards fourth = solver.hands[(seat + 3) & 3] & left
    cdef Cards suit, theirs, ours, replies
    cdef int count = 0, card, merit, choices
    while cards:
        suit = suit_of(lowest_bit(cards))
        theirs = (second & suit or second & TRUMPS) | (fourth & suit or fourth & TRUMPS)
        ours = partner & suit or partner & TRUMPS
        replies = second & suit or second & TRUMPS or second
        choices = popcount(replies)
        replies = fourth & suit or fourth & TRUMPS or fourth
        choices += popcount(replies)
        while cards & suit:
            card = lowest_bit(cards)
            cards &= cards - 1
            if bit(card) > theirs:
                merit = 100 + 2 * STANDARD.points[card]
            elif ours > theirs:
                merit = 120 + 2 * STANDARD.points[card]
            else:
                merit = -4 * STANDARD.points[card]
            if suit == TRUMPS:
                merit -= 20 if theirs else 40
            merit += 70 * (card == solver.killers[seat][solver.depth])
            merit += 100 * (card == hint) + BEYOND_ANY * (card == best)
            keys[count] = 32 * (merit - 60 * choices) + card
            count += 1
    return count


cdef inline int order_replies(
    const Solver* solver, Cards left, const Trick* trick, int seat, Cards cards, int hint, int* keys
) noexcept nogil:
    cdef int theirs = -1, ours = -1, count = 0, card, merit, worth, power
    cdef Cards contenders = trick.led | TRUMPS, others = left & ~solver.hands[seat]
    if trick.winner == seat ^ 2:
        ours = trick.top
    else:
        theirs = trick.top
    if trick.size < 3:
        theirs = max(theirs, strongest_reply(solver, left, trick, (seat + 1) & 3))
    if trick.size == 1:
        ours = strongest_reply(solver, left, trick, seat ^ 2)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        power = card if bit(card) & contenders else -1
        worth = STANDARD.points[card]
        if solver.with_roem:
            worth += SUIT_ROEM[card >= FIRST_TRUMP][holding_of(trick.cards | bit(card), card)]
        merit = 200 + 4 * worth if max(ours, power) > theirs else -12 * worth
        if not others & above(card) & suit_of(card):
            merit -= 130 if card >= FIRST_TRUMP else 30
        merit -= 20 * SUIT_SIZE[holding_of(left & solver.hands[seat], card)]
        merit += 10 * (card == solver.replies[seat][trick.top]) + 100 * (card == hint)
        keys[count] = 32 * merit + card
        count += 1
    return count
