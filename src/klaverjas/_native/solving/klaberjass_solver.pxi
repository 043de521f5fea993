# Klaberjass for two: the exact open-card solver.
# A margin is the card points of one player minus those of the other, last trick included.
# Uses: cards, rules, solver_state, table, values.

cdef enum:
    DUEL_MEMORY_BITS = 13


cdef struct Duel:
    const Ranking* ranking
    Cards hands[2]     # of the player to play, and of the other
    int led            # the card on the table, or -1


cdef inline Cards legal_answers(Cards hand, int led) noexcept nogil:
    return hand if led < 0 else hand & suit_of(led) or hand


cdef inline int slack_after(
    const Duel* duel, Cards present, int card, int count, const int* tried, const int* bounds
) noexcept nogil:
    """The most that `card` can be worth, from the bounds of cards with nothing in between."""
    cdef int index, other, most = BEYOND_ANY
    for index in range(count):
        other = tried[index]
        if (card ^ other) & 24 or present & above(min(card, other)) & (bit(max(card, other)) - 1):
            continue
        most = min(
            most, bounds[index] + 2 * abs(duel.ranking.points[card] - duel.ranking.points[other])
        )
    return most


cdef inline int duel_trick(
    Solver* solver, const Duel* duel, Cards own, Cards other, int led, int card, int target
) noexcept nogil:
    """The margin of the player who answers `led` with `card`, fail-soft around `target`."""
    cdef int gain = duel.ranking.points[led] + duel.ranking.points[card]
    own ^= bit(card)
    if not own:
        gain += LAST_TRICK
    if beaters(led) & bit(card):
        return gain + duel_lead(solver, duel, own, other, target - gain)
    return -gain - duel_lead(solver, duel, other, own, 1 - target - gain)


cdef int duel_answer(
    Solver* solver, const Duel* duel, Cards own, Cards other, int led, int target
) noexcept nogil:
    cdef Cards cards = legal_answers(own, led)
    cdef int keys[9]
    cdef int tried[9]
    cdef int bounds[9]
    cdef int count = 0, done, card, value, best = -BEYOND_ANY
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        value = duel.ranking.points[card]
        if not beaters(led) & bit(card):
            value = -2 * value - 30 * (card >= FIRST_TRUMP)
        elif other & above(card) & suit_of(card):
            value += 60
        else:
            value = 40 - value
        keys[count] = 32 * value + card
        count += 1
    for done in range(count):
        card = take_best(keys, count - done)
        value = slack_after(duel, other | bit(led), card, done, tried, bounds)
        if value >= target:
            value = duel_trick(solver, duel, own, other, led, card, target)
            if value >= target:
                return value
        tried[done], bounds[done], best = card, value, max(best, value)
    return best


cdef inline int order_duel_leads(
    const Duel* duel, Cards own, Cards other, int best, int* keys
) noexcept nogil:
    cdef int count = 0, card, merit
    cdef Cards answers
    while own:
        card = lowest_bit(own)
        own &= own - 1
        answers = legal_answers(other, card)
        merit = -duel.ranking.points[card] if answers & beaters(card) else 40
        keys[count] = 32 * (merit - 6 * popcount(answers) + 1000 * (card == best)) + card
        count += 1
    return count


cdef int duel_lead(
    Solver* solver, const Duel* duel, Cards own, Cards other, int target
) noexcept nogil:
    if not own:
        return 0
    cdef int at_stake = points_of(duel.ranking, own | other) + LAST_TRICK, first = -1
    cdef int lower = 2 * points_of(duel.ranking, top_trumps(own, other)) - at_stake
    cdef int upper = at_stake - 2 * points_of(duel.ranking, top_trumps(other, own))
    cdef uint64_t key = key_of(&solver.memory, own | other, own & duel.hands[0] != 0)
    cdef Entry* entry = entry_for(&solver.memory, key)
    if entry.key == key:
        lower, upper, first = entry.lower, entry.upper, entry.best
    if lower >= target:
        return lower
    if upper < target:
        return upper
    cdef int keys[9]
    cdef int tried[9]
    cdef int bounds[9]
    cdef int count = order_duel_leads(duel, own, other, first, keys), done, card, value
    cdef int best = -BEYOND_ANY
    solver.nodes += 1
    for done in range(count):
        card = take_best(keys, count - done)
        value = slack_after(duel, other, card, done, tried, bounds)
        if value >= target:
            value = -duel_answer(solver, duel, other, own ^ bit(card), card, 1 - target)
            if value >= target:
                entry[0] = Entry(key, value, upper, card)
                return value
        tried[done], bounds[done], best = card, value, max(best, value)
    entry[0] = Entry(key, lower, best, first)
    return best


cdef int duel_margin(Solver* solver, const Duel* duel, int card, int guess) noexcept nogil:
    """The exact margin, over the rest of the round, of the player who plays `card`."""
    cdef Bracket found = bracket(-ALL_POINTS, ALL_POINTS, guess, 2)
    cdef Cards own = duel.hands[0], other = duel.hands[1]
    cdef int bound
    while found.lower < found.upper:
        if duel.led < 0:
            bound = -duel_answer(solver, duel, other, own ^ bit(card), card, 1 - found.target)
        else:
            bound = duel_trick(solver, duel, own, other, duel.led, card, found.target)
        narrow(&found, bound)
    return found.lower


cdef Duel duel_from(int trump, bint ten_low, Cards own, Cards other, int led):
    cdef Duel duel
    duel.ranking = &TEN_LOW if ten_low else &STANDARD
    duel.hands[0] = cards_in(duel.ranking, trump, own)
    duel.hands[1] = cards_in(duel.ranking, trump, other)
    duel.led = card_in(duel.ranking, trump, led) if led >= 0 else -1
    if popcount(own) > 9 or own & other or led >= 0 and (own | other) & bit(led & 31):
        raise ValueError("these are not the hands of a round")
    return duel


def klaberjass_legal(Cards hand, int led):
    """Suits are bytes in either numbering."""
    return legal_answers(hand, led)


def klaberjass_solve(int trump, bint ten_low, Cards own, Cards other, int led):
    """The margin of each legal card over the rest of the round."""
    cdef Duel duel = duel_from(trump, ten_low, own, other, led)
    cdef Cards legal = legal_answers(duel.hands[0], duel.led)
    cdef Solver solver
    cdef int margins[32]
    cdef int card, guess = 0
    if popcount(other) != popcount(own) - (led >= 0):
        raise ValueError("a hand has the wrong size")
    if not open_solver(&solver, DUEL_MEMORY_BITS, NO_DEADLINE):
        raise MemoryError
    with nogil:
        forget(&solver.memory)
        for card in range(31, -1, -1):
            if legal & bit(card):
                guess = margins[card] = duel_margin(&solver, &duel, card, guess)
        free(solver.memory.entries)
    return values_out(duel.ranking, trump, legal, margins)
