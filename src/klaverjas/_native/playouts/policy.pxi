# A small network that rates a card from what its player can see. It plays out sampled deals and
# tells how plausible a card was. The rows of the features are summed, and one rectified layer
# gives the card's log-odds. It is all in integers, so that every machine trains the same weights.
# Uses: cards, features, position, rules.

cdef enum:
    WIDTH = 64
    UNIT = 256         # a weight of 1
    CERTAIN = 65536    # a chance of 1
    ODDS_STEPS = 1024


cdef struct Network:
    int16_t rows[ROWS][WIDTH]
    int16_t output[WIDTH]


cdef struct Ratings:
    int count
    int cards[8]
    int scores[8]      # log-odds, times UNIT * UNIT


cdef int ODDS[ODDS_STEPS]    # exp(-step / 64), times 2 ** 24


cdef void fill_odds():
    cdef int step
    ODDS[0] = 1 << 24
    for step in range(1, ODDS_STEPS):
        ODDS[step] = <int64_t>ODDS[step - 1] * 64520 >> 16


fill_odds()


cdef inline void add_rows(
    const Network* network, const Features* features, int count, const int16_t* base, int16_t* sums
) noexcept nogil:
    """`count` is a constant, so that the compiler unrolls it and sums in vector registers."""
    cdef int unit, feature
    cdef int16_t total
    for unit in range(WIDTH):
        total = base[unit]
        for feature in range(count):
            total += network.rows[features.rows[feature]][unit]
        sums[unit] = total


cdef int rate_cards(
    const Network* network, const Position* position, Cards legal, Ratings* ratings
) noexcept nogil:
    """Rates up to eight cards and returns the index of the best."""
    cdef Outlook outlook
    cdef Features features
    cdef int16_t table[WIDTH]
    cdef int16_t suit[WIDTH]
    cdef int16_t sums[WIDTH]
    cdef int16_t active
    cdef Cards rest_of_suit = 0
    cdef int count = 0, best = 0, unit, score, card
    look(position, &outlook)
    describe_table(position, &outlook, &features)
    add_rows(network, &features, TABLE_FEATURES, network.rows[style_row(position)], table)
    while legal:
        card = ratings.cards[count] = lowest_bit(legal)
        legal &= legal - 1
        if not rest_of_suit & bit(card):
            rest_of_suit = suit_of(card)
            describe_suit(position, &outlook, card, &features)
            add_rows(network, &features, SUIT_FEATURES, table, suit)
        describe_card(position, &outlook, card, &features)
        add_rows(network, &features, CARD_FEATURES, suit, sums)
        score = 0
        for unit in range(WIDTH):
            active = sums[unit] if sums[unit] > 0 else 0
            score += active * network.output[unit]
        ratings.scores[count] = score
        best = count if score > ratings.scores[best] else best
        count += 1
    ratings.count = count
    return best


cdef inline void card_chances(
    const Ratings* ratings, int best, int sharpness, int* chances
) noexcept nogil:
    """In parts of CERTAIN. A `sharpness` of 64 gives the policy's own chances."""
    cdef int64_t total = 0, behind
    cdef int index
    for index in range(ratings.count):
        behind = <int64_t>ratings.scores[best] - ratings.scores[index]
        chances[index] = ODDS[min(behind * sharpness // (UNIT * UNIT), ODDS_STEPS - 1)]
        total += chances[index]
    total = (<int64_t>CERTAIN << 32) // total
    for index in range(ratings.count):
        chances[index] = chances[index] * total >> 32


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


@cython.final
cdef class Policy:
    """The network, from ROWS + 1 rows of WIDTH 16-bit weights in this machine's byte order."""

    cdef bytearray memory
    cdef Network* network

    def __cinit__(self, bytes weights not None):
        if <size_t>len(weights) != sizeof(Network):
            raise ValueError("these weights are for another network")
        # Rows that start on a cache line are read faster.
        self.memory = bytearray(sizeof(Network) + 64)
        self.network = <Network*>((<size_t><char*>self.memory + 63) // 64 * 64)
        memcpy(self.network, <const char*>weights, sizeof(Network))


POLICY_SHAPE = (ROWS + 1, WIDTH)
POLICY_UNIT = UNIT
