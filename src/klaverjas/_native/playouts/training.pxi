# Self-play for training the policy; bench/klaverjas_train.py takes the steps.
# Uses: bidding, cards, features, policy, position, rules, signals, styles.

cdef enum:
    POINT = 16                     # gradients are in sixteenths of a point
    ALWAYS_TRIED = CERTAIN // 6    # a less likely card is played out that much less often
    LEAST_CHANCE = CERTAIN // 100  # or a card that was once disliked would never be tried again

# Of 16 turns in each trick, so many are learned from. Early ones cost most, and teach least.
cdef int STUDIED[8]
STUDIED[:] = [4, 6, 10, 16, 16, 16, 16, 16]
# The style of one side, in 16 deals. The other side is sound, and learns what that style allows.
cdef int OPPONENTS[16]
OPPONENTS[:] = [
    SOUND, SOUND, SOUND, SOUND, SOUND, SOUND, SOUND, SOUND,
    NOVICE, NOVICE, NOVICE, TIMID, TIMID, TIMID, TIMID, ERRATIC,
]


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


cdef inline void push_row(int row, const int* pushes, int* gradient) noexcept nogil:
    cdef int unit
    for unit in range(WIDTH):
        gradient[row * WIDTH + unit] += pushes[unit]


cdef inline void push_rows(
    const Features* features, const int* pushes, int* gradient
) noexcept nogil:
    cdef int feature
    for feature in range(features.count):
        push_row(features.rows[feature], pushes, gradient)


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
    add_rows(network, &table, TABLE_FEATURES, network.rows[style_row(position)], table_sums)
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
        push_rows(&suit, inner, gradient)
        push_rows(&card, inner, gradient)
    push_rows(&table, shared, gradient)
    push_row(style_row(position), shared, gradient)


cdef struct Ending:
    int lead       # of the makers
    int written    # for both sides; 0 if the deal has not been played out


cdef struct Lesson:
    const Network* network
    int* gradient
    int softness       # the worth of entropy, in parts of POINT
    int blur           # in points for each trick to come
    Ending expected    # if all play their best card from here
    uint64_t random
    uint64_t luck      # of this deal


cdef Ending ending_after(const Lesson* lesson, Position position, int card) noexcept nogil:
    play_card(&position, card)
    while position.left:
        play_next(lesson.network, &position, lesson.luck)
    return Ending(makers_lead(&position), written_in_all(&position))


cdef inline int blurred_score(Ending ending, int blur) noexcept nogil:
    """The makers' score, with a slope in place of the step to nat. That step is mostly noise."""
    cdef int made = min(max(ending.lead - 1 + blur, 0), 2 * blur)
    return (ending.lead * made - ending.written * (2 * blur - made)) // (2 * blur)


cdef int learn_from_turn(Lesson* lesson, const Position* position) noexcept nogil:
    """Plays out rivals of the best card, and returns a card drawn from the policy."""
    cdef Cards legal = legal_cards(position)
    cdef Ratings ratings
    cdef int chances[8]
    cdef Ending endings[8]
    cdef int pushes[8]
    cdef int64_t gain, total = 0
    cdef bint is_tried
    if not legal & (legal - 1):
        return lowest_bit(legal)
    if position.styles[position.turn] != SOUND:
        return styled_card(position, lesson.luck)
    cdef int best = rate_cards(lesson.network, position, legal, &ratings), chosen = best, index
    cdef int dice = next_random(&lesson.random) % CERTAIN, card, rounding = 0
    cdef int to_come = tricks_left(position) - 1, blur = max(lesson.blur * to_come, 1)
    cdef bint is_studied = <int>(next_random(&lesson.random) & 15) < STUDIED[7 - to_come]
    card_chances(&ratings, best, 64, chances)
    for index in range(ratings.count):
        card, endings[index], pushes[index] = ratings.cards[index], Ending(0, 0), 0
        chosen = index if 0 <= dice < chances[index] else chosen
        dice -= chances[index]
        is_tried = <int>(next_random(&lesson.random) % ALWAYS_TRIED) < chances[index] + LEAST_CHANCE
        if index == best or not (is_studied and is_tried):
            continue
        if not lesson.expected.written:
            lesson.expected = ending_after(lesson, position[0], ratings.cards[best])
        endings[index] = ending_after(lesson, position[0], card)
        gain = blurred_score(endings[index], blur) - blurred_score(lesson.expected, blur)
        gain = POINT * (
            for_seat(position, position.turn, gain)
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
        lesson.expected = endings[chosen]
    return ratings.cards[chosen]


def add_policy_gradient(
    Policy policy not None, uint64_t seed, int deals, double softness, int blur, gradient not None
):
    """Adds the gradient of score + softness * entropy to a bytearray of 32-bit integers."""
    cdef Position position
    cdef int _deal, side
    if type(gradient) is not bytearray or <size_t>len(gradient) != 2 * sizeof(Network):
        raise ValueError("the gradient is a bytearray with an integer for each weight")
    cdef int* sums = <int*><char*>gradient
    cdef Lesson lesson = Lesson(
        policy.network, sums, <int>(POINT * softness), blur & 255, Ending(0, 0), seed, 0
    )
    for _deal in range(deals):
        deal_at_random(&position, &lesson.random)
        lesson.expected.written, lesson.luck = 0, next_random(&lesson.random)
        side = lesson.luck >> 4 & 1
        position.styles[side] = position.styles[side + 2] = OPPONENTS[lesson.luck & 15]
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
