# How players choose trumps, as a model. Hands are in Python's numbering, as no suit is trumps yet.
# Uses: cards, position.

cdef int16_t SUIT_WORTH[2][256]    # [is trump][holding]


cdef void fill_suit_worth():
    # A least-squares fit to the makers' score in deals that the policy played out, rounded.
    cdef int holding, size
    as_trumps = (0, 0, 28, 8, 58, 6, 7, 12)
    as_plain = (0, 0, 0, 5, 0, 0, 2, 24)
    for_trump_count = (-150, -125, -95, -60, -20, 20, 50, 70, 80)
    for holding in range(256):
        ranks = [rank for rank in range(8) if holding >> rank & 1]
        size = len(ranks)
        SUIT_WORTH[1][holding] = sum([as_trumps[rank] for rank in ranks]) + for_trump_count[size]
        SUIT_WORTH[0][holding] = sum([as_plain[rank] for rank in ranks])


fill_suit_worth()

cdef enum:
    BID_THRESHOLD = 15
    BID_DOUBT = 12       # in points: how far players disagree about a hand
    NO_SUIT = -1

# In reading a call. Most hands are weak, so a little more doubt fills the worlds with contracts
# that nobody takes, and the chance of nat comes out too high. With these, the modelled makers go
# nat about as often as those of the café player and the full player.
cdef double ODD_BIDS = 0.005
cdef double TAKING_DOUBT = 8


cdef inline int hand_worth(Cards hand, int trump) noexcept nogil:
    """Roughly the score to expect from making `trump` trumps."""
    cdef int suit, worth = 0
    for suit in range(4):
        worth += SUIT_WORTH[suit == trump][holding_of(hand, 8 * suit)]
    return worth


cdef int best_suit(Cards hand, int barred) noexcept nogil:
    cdef int suit, best = barred == 0
    for suit in range(4):
        if suit != barred and hand_worth(hand, suit) > hand_worth(hand, best):
            best = suit
    return best


cdef inline int barred_suit(const Bidding* bidding) noexcept nogil:
    """The suit that a seat which has to call may not name."""
    return bidding.offered if bidding.method == TURNED else NO_SUIT


cdef inline int suit_on_offer(Cards hand, const Bidding* bidding) noexcept nogil:
    """The suit that a seat plays if it does not pass."""
    return bidding.offered if bidding.method == TURNED else best_suit(hand, NO_SUIT)


cdef inline double chance_to_take(Cards hand, const Bidding* bidding) noexcept nogil:
    cdef double lacking = BID_THRESHOLD - hand_worth(hand, suit_on_offer(hand, bidding))
    return (1 - ODD_BIDS) / (1 + exp(lacking / TAKING_DOUBT)) + ODD_BIDS / 2


cdef double chance_to_name(Cards hand, int trump, int barred) noexcept nogil:
    """Among the suits other than `barred`."""
    cdef double total = 0, worth = hand_worth(hand, trump)
    cdef int suit
    for suit in range(4):
        if suit != barred:
            total += exp((hand_worth(hand, suit) - worth) / BID_DOUBT)
    return (1 - ODD_BIDS) / total + ODD_BIDS / 4


cdef double chance_of_passes(const Cards* hands, const Bidding* bidding) noexcept nogil:
    cdef double chance = 1
    cdef int index
    for index in range(bidding.passes):
        chance *= 1 - chance_to_take(hands[(bidding.first + index) & 3], bidding)
    return chance


cdef double chance_of_calls(const Cards* hands, Bidding bidding, int trump) noexcept nogil:
    """That these hands pass as often as they did, and that the next makes `trump` trumps."""
    cdef Cards caller = hands[(bidding.first + bidding.passes) & 3]
    cdef double chance = 0
    if bidding.method == UNKNOWN:
        # Most likely the suit was turned; the leader may also have had to name it.
        bidding.method, bidding.offered = TURNED, trump
        chance = 0 if bidding.passes else chance_to_name(caller, trump, NO_SUIT)
    if bidding.method == FORCED or bidding.passes == 4:
        chance = chance_to_name(caller, trump, barred_suit(&bidding))
    elif bidding.method == FREE:
        chance = chance_to_take(caller, &bidding) * chance_to_name(caller, trump, NO_SUIT)
    else:
        chance += chance_to_take(caller, &bidding)
    return chance * chance_of_passes(hands, &bidding)


cdef int finish_bidding(const Cards* hands, Bidding* bidding, uint64_t* random) noexcept nogil:
    """Adds the passes that are still to come, and returns the suit that becomes trumps."""
    cdef Cards hand
    cdef int suit, doubt
    while bidding.method != FORCED and bidding.passes < 4:
        hand = hands[(bidding.first + bidding.passes) & 3]
        suit = suit_on_offer(hand, bidding)
        # In integers, which training needs.
        doubt = (popcount(next_random(random) >> 48) - 8) * BID_DOUBT
        if hand_worth(hand, suit) + doubt > BID_THRESHOLD:
            return suit
        bidding.passes += 1
    return best_suit(hands[bidding.first], barred_suit(bidding))


cdef void deal_contract(Position* position, const Cards* hands, int trump) noexcept nogil:
    """For a position whose bidding is finished."""
    cdef int seat
    position.declarer = (position.bidding.first + position.bidding.passes) & 3
    for seat in range(4):
        position.hands[seat] = cards_in(&STANDARD, trump, hands[seat])


cdef void deal_rest(Cards* hands, int dealt_seat, uint64_t* random) noexcept nogil:
    """Fills the other three hands at random."""
    cdef Cards pack = ~hands[dealt_seat]
    cdef int other
    for other in range(1, 4):
        hands[(dealt_seat + other) & 3] = draw_cards(&pack, 8, random)


def trump_worth(Cards hand, int trump):
    """How far the hand is above the least with which a player takes `trump`, in points."""
    return hand_worth(hand, trump & 3) - BID_THRESHOLD
