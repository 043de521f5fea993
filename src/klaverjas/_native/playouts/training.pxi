# Self-play for training the policy; bench/klaverjas_train.py takes the steps.
# Uses: bidding, cards, policy, rules.

cdef void deal_at_random(Position* position, uint64_t* random) noexcept nogil:
    """Under either rule set and either way of choosing trumps."""
    cdef Cards hands[4]
    cdef Cards pack = PACK
    cdef uint64_t dice = next_random(random)
    hands[0] = draw_cards(&pack, 8, random)
    deal_rest(hands, 0, random)
    cdef Contract contract = Contract(best_suit(hands[0], -1), 0)
    if dice & 6:
        contract = finish_bidding(hands, 0, 0, 0, random)
    start_position(position, 0, 0, dice & 1, False)
    deal_contract(position, hands, contract)


cdef void push_rating(
    const Network* network, const Position* position, const Ratings* ratings, int index,
    float push, float* gradient,
) noexcept nogil:
    """Adds `push` times the gradient of one card's log-odds."""
    cdef Outlook outlook
    cdef Features table, card
    cdef float inner[WIDTH]
    cdef int unit, feature
    look(position, &outlook)
    describe_table(position, &outlook, &table)
    describe_card(position, &outlook, ratings.cards[index], &card)
    for unit in range(WIDTH):
        inner[unit] = push * network.output[unit] * (ratings.sums[index][unit] > 0) / UNIT
        gradient[ROWS * WIDTH + unit] += push * max(ratings.sums[index][unit], 0) / UNIT
    for feature in range(8):
        for unit in range(WIDTH):
            gradient[table.rows[feature] * WIDTH + unit] += inner[unit]
        for unit in range(WIDTH):
            gradient[card.rows[feature] * WIDTH + unit] += inner[unit]


cdef int learn_from_turn(
    const Network* network, const Position* position, float softness, float* gradient,
    uint64_t* random,
) noexcept nogil:
    """Plays out every legal card, and returns one drawn from the policy."""
    cdef Ratings ratings
    cdef Position future
    cdef float chances[8]
    cdef float values[8]
    cdef float mean = 0, dice = random_fraction(random)
    cdef int index, chosen = rate_cards(network, position, legal_cards(position), &ratings)
    if ratings.count == 1:
        return ratings.cards[0]
    card_chances(&ratings, chosen, 1, chances)
    for index in range(ratings.count):
        future = position[0]
        play_card(&future, ratings.cards[index])
        values[index] = for_seat(position, position.turn, play_out(network, &future))
        values[index] -= softness * logf(chances[index] + 1e-9)
        mean += chances[index] * values[index]
    for index in range(ratings.count):
        push_rating(
            network, position, &ratings, index, chances[index] * (values[index] - mean), gradient
        )
        if 0 <= dice < chances[index]:
            chosen = index
        dice -= chances[index]
    return ratings.cards[chosen]


def add_policy_gradient(
    Policy policy not None, uint64_t seed, int deals, float softness, gradient not None
):
    """Adds the gradient of score + softness * entropy to a bytearray of 32-bit floats."""
    cdef Position position
    cdef int _deal
    if type(gradient) is not bytearray or <size_t>len(gradient) != 2 * sizeof(Network):
        raise ValueError("the gradient is a bytearray with a float for each weight")
    cdef float* sums = <float*><char*>gradient
    for _deal in range(deals):
        deal_at_random(&position, &seed)
        while position.left:
            play_card(&position, learn_from_turn(&policy.network, &position, softness, sums, &seed))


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
                network = &first.network if position.turn & 1 == side else &second.network
                play_card(&position, policy_card(network, &position))
            lead += for_seat(&position, side, makers_score(&position))
    return lead
