# A small network that rates a card from what its player can see. It plays out sampled deals and
# tells how plausible a card was. Each feature picks one row of weights; the rows are summed,
# and one rectified layer gives the card's log-odds. Changing a feature takes new weights.
# Uses: cards, rules.

cdef enum:
    WIDTH = 32
    ROWS = 2432
    UNIT = 256         # a weight of 1


cdef struct Network:
    int16_t rows[ROWS][WIDTH]
    int16_t output[WIDTH]


cdef struct Features:
    int rows[8]
    int count
    int offset


cdef struct Outlook:
    # What the seat to play knows. `possible` is for the next seat, partner and the seat before.
    Cards hand
    Cards unseen
    Cards possible[3]
    int may_trump
    bint partner_wins
    bint is_maker


cdef uint8_t RAISES_ROEM[2][256]    # [is trump][cards in the trick]: the cards that add roem


cdef void fill_raises_roem():
    cdef int is_trump, holding, strength
    for is_trump in range(2):
        for holding in range(256):
            for strength in range(8):
                if SUIT_ROEM[is_trump][holding | 1 << strength] > SUIT_ROEM[is_trump][holding]:
                    RAISES_ROEM[is_trump][holding] |= 1 << strength


fill_raises_roem()


cdef inline void note(Features* features, int value, int range_) noexcept nogil:
    features.rows[features.count] = features.offset + value
    features.count += 1
    features.offset += range_


cdef inline int up_to(int most, Cards cards, int card) noexcept nogil:
    """How many of `cards` have the suit of `card`."""
    return min(most, <int>SUIT_SIZE[holding_of(cards, card)])


cdef inline int holders(const Outlook* outlook, Cards cards) noexcept nogil:
    """A bit for each other seat that may hold one of `cards`."""
    return (
        (outlook.possible[0] & cards != 0)
        | (outlook.possible[1] & cards != 0) << 1
        | (outlook.possible[2] & cards != 0) << 2
    )


cdef inline void look(const Position* position, Outlook* outlook) noexcept nogil:
    cdef int seat = position.turn, other
    outlook.hand = position.hands[seat]
    outlook.unseen = position.left ^ outlook.hand
    for other in range(3):
        outlook.possible[other] = outlook.unseen & ~position.lacks[(seat + 1 + other) & 3]
    outlook.may_trump = holders(outlook, TRUMPS)
    outlook.partner_wins = position.trick.size > 0 and position.trick.winner == seat ^ 2
    outlook.is_maker = not (seat ^ position.declarer) & 1


cdef inline void describe_table(
    const Position* position, const Outlook* outlook, Features* features
) noexcept nogil:
    cdef const Trick* trick = &position.trick
    cdef int seat = position.turn, side = seat & 1, suit, masters = 0
    cdef int stage = 2 * trick.size + outlook.partner_wins
    cdef int trumps = up_to(4, outlook.hand, FIRST_TRUMP)
    cdef int tops = up_to(2, top_trumps(outlook.hand, outlook.unseen), FIRST_TRUMP)
    cdef int threats = up_to(2, outlook.unseen & above(trick.top), trick.top)
    cdef int kind = 2 if trick.led == TRUMPS else trick.top >= FIRST_TRUMP
    cdef int lead = min(max(for_seat(position, seat, makers_lead(position)) + 120, 0) // 20, 11)
    for suit in range(3):
        masters += holding_of(outlook.hand, 8 * suit) > holding_of(outlook.unseen, 8 * suit)
    features.count = features.offset = 0
    note(features, (stage * 4 + ((position.declarer - seat) & 3)) * 2 + position.amsterdam, 64)
    note(features, (tricks_left(position) - 1) * 4 + (sweepers(position) * 5 >> side & 3), 32)
    note(features, (trumps * 8 + up_to(7, outlook.unseen, FIRST_TRUMP)) * 3 + tops, 120)
    note(features, outlook.may_trump * 4 + trick.size, 32)
    note(features, min(trick.points // 5, 5) * 8 + stage, 48)
    note(features, (kind * 3 + threats) * 8 + stage if trick.size else 0, 72)
    note(features, lead * 2 + outlook.is_maker, 24)
    note(features, masters * 2 + (trick.size == 0), 8)


cdef inline void describe_card(
    const Position* position, const Outlook* outlook, int card, Features* features
) noexcept nogil:
    cdef Trick trick = position.trick
    cdef int size = trick.size, is_trump = card >= FIRST_TRUMP
    add_card(&trick, position.turn, card)
    cdef int role = 0 if size == 0 else 1 if trick.led & bit(card) else 2
    cdef int winning = 2 if trick.top == card else outlook.partner_wins
    cdef int to_come = 7 >> size, follow = holders(outlook, trick.led)
    cdef int may_beat = holders(outlook, beaters(trick.top) & trick.led) & to_come
    cdef int must_trump = holders(outlook, beaters(trick.top) & TRUMPS) & ~follow & to_come
    cdef int roem = min(roem_of(trick.cards, position.honour_fours) // 20, 2)
    cdef int led = lowest_bit(trick.led)
    cdef Cards raisers = RAISES_ROEM[led == FIRST_TRUMP][holding_of(trick.cards, led)]
    cdef int risk = up_to(2, outlook.unseen & raisers << led, led) if size < 3 else 0
    cdef int higher = up_to(3, outlook.unseen & above(card), card)
    cdef int lower = up_to(3, outlook.unseen & (bit(card) - 1), card)
    cdef int own_higher = up_to(2, outlook.hand & above(card), card)
    cdef int own_lower = up_to(2, outlook.hand & (bit(card) - 1), card)
    cdef int rank = 8 * is_trump + (card & 7)
    features.count, features.offset = 0, 400
    note(features, (rank * 3 + role) * 3 + winning, 144)
    note(features, ((higher * 4 + lower) * 3 + role) * 2 + is_trump, 96)
    note(features, ((rank * 3 + own_higher) * 3 + own_lower) * 2 + (size == 0), 288)
    note(features, 256 * is_trump + holding_of(outlook.hand, card), 512)
    note(features, 256 * is_trump + holding_of(outlook.unseen, card), 512)
    note(features, (may_beat * 8 + must_trump) * 3 + winning, 192)
    note(features, ((roem * 3 + risk) * 4 + size) * 3 + winning, 108)
    note(
        features,
        (holders(outlook, suit_of(card)) * 8 + outlook.may_trump) * 2 + is_trump if role != 1
        else 128 + (follow & to_come) * 4 + size,
        160,
    )


cdef inline void add_rows(
    const Network* network, const Features* features, const int16_t* base, int16_t* sums
) noexcept nogil:
    cdef int unit
    cdef const int* rows = &features.rows[0]
    # Written out, so that the compiler keeps the sums in vector registers.
    for unit in range(WIDTH):
        sums[unit] = (
            base[unit]
            + network.rows[rows[0]][unit] + network.rows[rows[1]][unit]
            + network.rows[rows[2]][unit] + network.rows[rows[3]][unit]
            + network.rows[rows[4]][unit] + network.rows[rows[5]][unit]
            + network.rows[rows[6]][unit] + network.rows[rows[7]][unit]
        )


cdef struct Ratings:
    int count
    int cards[8]
    int scores[8]
    int16_t sums[8][WIDTH]


cdef int16_t NO_SUMS[WIDTH]


cdef int rate_cards(
    const Network* network, const Position* position, Cards legal, Ratings* ratings
) noexcept nogil:
    """Rates up to eight cards and returns the index of the best."""
    cdef Outlook outlook
    cdef Features features
    cdef int16_t table[WIDTH]
    cdef int16_t sums[WIDTH]
    cdef int16_t active
    cdef int count = 0, best = 0, unit, score
    look(position, &outlook)
    describe_table(position, &outlook, &features)
    add_rows(network, &features, NO_SUMS, table)
    while legal:
        ratings.cards[count] = lowest_bit(legal)
        legal &= legal - 1
        describe_card(position, &outlook, ratings.cards[count], &features)
        add_rows(network, &features, table, sums)
        score = 0
        for unit in range(WIDTH):
            active = sums[unit] if sums[unit] > 0 else 0
            score += active * network.output[unit]
        memcpy(ratings.sums[count], sums, sizeof(sums))
        ratings.scores[count] = score
        if score > ratings.scores[best]:
            best = count
        count += 1
    ratings.count = count
    return best


cdef inline void card_chances(
    const Ratings* ratings, int best, float sharpness, float* chances
) noexcept nogil:
    cdef float total = 0, scale = sharpness / (UNIT * UNIT)
    cdef int index
    for index in range(ratings.count):
        chances[index] = expf(scale * (ratings.scores[index] - ratings.scores[best]))
        total += chances[index]
    for index in range(ratings.count):
        chances[index] /= total


cdef inline int policy_card(const Network* network, const Position* position) noexcept nogil:
    cdef Cards legal = legal_cards(position)
    cdef Ratings ratings
    if not legal & (legal - 1):
        return lowest_bit(legal)
    return ratings.cards[rate_cards(network, position, legal, &ratings)]


cdef inline int playout_card(
    const Network* network, const Position* position, uint64_t* random
) noexcept nogil:
    """The policy's card, or without a network a random one."""
    if network == NULL:
        return random_card(random, legal_cards(position))
    return policy_card(network, position)


cdef int play_out(const Network* network, Position* position) noexcept nogil:
    """Finishes the deal, and returns the makers' score."""
    while position.left:
        play_card(position, policy_card(network, position))
    return makers_score(position)


@cython.final
cdef class Policy:
    """The network, from ROWS + 1 rows of WIDTH 16-bit weights in this machine's byte order."""

    cdef Network network

    def __cinit__(self, bytes weights not None):
        if <size_t>len(weights) != sizeof(Network):
            raise ValueError("these weights are for another network")
        memcpy(&self.network, <const char*>weights, sizeof(Network))


POLICY_SHAPE = (ROWS + 1, WIDTH)
POLICY_UNIT = UNIT
