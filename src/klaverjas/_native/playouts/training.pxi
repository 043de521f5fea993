# Self-play for training the policy; bench/klaverjas_train.py takes the steps.
# Uses: bidding, cards, features, policy, position, rules, signals.

cdef enum:
    POINT = 16                     # gradients are in sixteenths of a point
    ALWAYS_TRIED = CERTAIN // 6    # a less likely card is played out that much less often
    LEAST_CHANCE = CERTAIN // 100  # or a card that was once disliked would never be tried again
    NOT_PLAYED_OUT = 1 << 20


cdef void deal_at_random(Position* position, uint64_t* random) noexcept nogil:
    """Under either rule set, any way of choosing trumps, and with signals for either side."""
    cdef Cards hands[4]
    cdef Cards pack = PACK
    cdef uint64_t dice = next_random(random)
    cdef int method = FORCED if dice & 6 == 0 else FREE if dice & 6 == 2 else TURNED
    hands[0] = draw_cards(&pack, 8, random)
    deal_rest(hands, 0, random)
    start_position(position, 0, dice & 1, False, dice >> 3 & 3)
    position.bidding = Bidding(method, 0, 3 if method == FREE and dice >> 5 & 3 == 0 else 0, 0)
    deal_contract(position, hands, finish_bidding(hands, &position.bidding, random))
    if dice >> 7 & 3 == 0:
        position.bidding = Bidding(UNKNOWN, 0, 0, position.declarer)


cdef inline void push_rows(
    const Features* features, int count, const int* pushes, int* gradient
) noexcept nogil:
    cdef int feature, unit
    cdef int* row
    for feature in range(count):
        row = gradient + features.rows[feature] * WIDTH
        for unit in range(WIDTH):
            row[unit] += pushes[unit]


cdef void push_ratings(
    const Network* network, const Position* position, const Ratings* ratings, const int* pushes,
    int* gradient,
) noexcept nogil:
    """Adds the gradient of each card's log-odds, times its push."""
    cdef Outlook outlook
    cdef Features table, suit, card
    cdef int16_t table_sums[WIDTH]
    cdef int16_t suit_sums[WIDTH]
    cdef int16_t sums[WIDTH]
    cdef int inner[WIDTH]
    cdef int shared[WIDTH]
    cdef int index, unit, push
    look(position, &outlook)
    describe_table(position, &outlook, &table)
    add_rows(network, &table, TABLE_FEATURES, NO_SUMS, table_sums)
    memset(shared, 0, sizeof(shared))
    for index in range(ratings.count):
        push = pushes[index]
        if not push:
            continue
        describe_suit(position, &outlook, ratings.cards[index], &suit)
        describe_card(position, &outlook, ratings.cards[index], &card)
        add_rows(network, &suit, SUIT_FEATURES, table_sums, suit_sums)
        add_rows(network, &card, CARD_FEATURES, suit_sums, sums)
        for unit in range(WIDTH):
            inner[unit] = push * network.output[unit] * (sums[unit] > 0) // UNIT
            shared[unit] += inner[unit]
        for unit in range(WIDTH):
            gradient[ROWS * WIDTH + unit] += push * max(sums[unit], 0) // UNIT
        push_rows(&suit, SUIT_FEATURES, inner, gradient)
        push_rows(&card, CARD_FEATURES, inner, gradient)
    push_rows(&table, TABLE_FEATURES, shared, gradient)


cdef struct Lesson:
    const Network* network
    int* gradient
    int softness       # the worth of entropy, in parts of POINT
    int expected       # the makers' score if all play their best card from here, once known
    uint64_t random


cdef int score_after(const Network* network, Position position, int card) noexcept nogil:
    play_card(&position, card)
    return play_out(network, &position)


cdef int learn_from_turn(Lesson* lesson, const Position* position) noexcept nogil:
    """Plays out rivals of the best card, and returns a card drawn from the policy."""
    cdef Cards legal = legal_cards(position)
    cdef Ratings ratings
    cdef int chances[8]
    cdef int scores[8]
    cdef int pushes[8]
    cdef int64_t gain, total = 0
    cdef bint is_tried
    if not legal & (legal - 1):
        return lowest_bit(legal)
    cdef int best = rate_cards(lesson.network, position, legal, &ratings), chosen = best, index
    cdef int dice = next_random(&lesson.random) % CERTAIN, card, rounding = 0
    card_chances(&ratings, best, 64, chances)
    for index in range(ratings.count):
        card, scores[index], pushes[index] = ratings.cards[index], NOT_PLAYED_OUT, 0
        chosen = index if 0 <= dice < chances[index] else chosen
        dice -= chances[index]
        is_tried = <int>(next_random(&lesson.random) % ALWAYS_TRIED) < chances[index] + LEAST_CHANCE
        if index == best or not is_tried:
            continue
        if lesson.expected == NOT_PLAYED_OUT:
            lesson.expected = score_after(lesson.network, position[0], ratings.cards[best])
        scores[index] = score_after(lesson.network, position[0], card)
        gain = POINT * (
            for_seat(position, position.turn, scores[index] - lesson.expected)
            + habit_worth(position, card) - habit_worth(position, ratings.cards[best])
        )
        gain += (
            <int64_t>lesson.softness * (ratings.scores[best] - ratings.scores[index])
        ) // (UNIT * UNIT)
        pushes[index] = gain * max(chances[index], ALWAYS_TRIED) // CERTAIN
        total += pushes[index]
    if total:
        for index in range(ratings.count):
            pushes[index] -= total * chances[index] // CERTAIN
        # Rounding must not move all the cards together.
        for index in range(ratings.count):
            rounding += pushes[index]
        pushes[best] -= rounding
        push_ratings(lesson.network, position, &ratings, pushes, lesson.gradient)
    if chosen != best:
        lesson.expected = scores[chosen]
    return ratings.cards[chosen]


def add_policy_gradient(
    Policy policy not None, uint64_t seed, int deals, double softness, gradient not None
):
    """Adds the gradient of score + softness * entropy to a bytearray of 32-bit integers."""
    cdef Position position
    cdef int _deal
    if type(gradient) is not bytearray or <size_t>len(gradient) != 2 * sizeof(Network):
        raise ValueError("the gradient is a bytearray with an integer for each weight")
    cdef Lesson lesson = Lesson(
        policy.network, <int*><char*>gradient, <int>(POINT * softness), 0, seed
    )
    for _deal in range(deals):
        deal_at_random(&position, &lesson.random)
        lesson.expected = NOT_PLAYED_OUT
        while position.left:
            play_card(&position, learn_from_turn(&lesson, &position))


def policy_duel(Policy first not None, Policy second not None, uint64_t seed, int pairs):
    """The total lead of `first` over mirrored deals."""
    cdef Position start, position
    cdef const Network* network
    cdef int64_t lead = 0
    cdef int _pair, side
    for _pair in range(pairs):
        deal_at_random(&start, &seed)
        for side in range(2):
            position = start
            while position.left:
                network = first.network if position.turn & 1 == side else second.network
                play_card(&position, policy_card(network, &position))
            lead += for_seat(&position, side, makers_score(&position))
    return lead
