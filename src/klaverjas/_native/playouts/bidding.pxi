# How players choose trumps, as a model. Hands are in Python's numbering, as no suit is trumps yet.
# Uses: cards, rules.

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

cdef double BID_DOUBT = 12       # in points: how far players disagree about a hand
cdef double BID_THRESHOLD = 15
cdef double ODD_BIDS = 0.04


cdef inline int hand_worth(Cards hand, int trump) noexcept nogil:
    """Roughly the score to expect from making `trump` trumps."""
    cdef int suit, worth = 0
    for suit in range(4):
        worth += SUIT_WORTH[suit == trump][holding_of(hand, 8 * suit)]
    return worth


cdef inline double chance_to_take(Cards hand, int offered) noexcept nogil:
    cdef double sound = 1 / (1 + exp((BID_THRESHOLD - hand_worth(hand, offered)) / BID_DOUBT))
    return (1 - ODD_BIDS) * sound + ODD_BIDS / 2


cdef double chance_to_name(Cards hand, int trump, int barred) noexcept nogil:
    """Among the suits other than `barred`, which is -1 for none."""
    cdef double total = 0
    cdef int suit, worth = hand_worth(hand, trump)
    for suit in range(4):
        if suit != barred:
            total += exp((hand_worth(hand, suit) - worth) / BID_DOUBT)
    return (1 - ODD_BIDS) / total + ODD_BIDS / 4


cdef int best_suit(Cards hand, int barred) noexcept nogil:
    cdef int suit, best = barred == 0
    for suit in range(4):
        if suit != barred and hand_worth(hand, suit) > hand_worth(hand, best):
            best = suit
    return best


cdef double chance_to_pass(const Cards* hands, int leader, int offered, int passes) noexcept nogil:
    cdef double chance = 1
    cdef int index
    for index in range(passes):
        chance *= 1 - chance_to_take(hands[(leader + index) & 3], offered)
    return chance


cdef struct Contract:
    int trump
    int declarer


cdef Contract finish_bidding(
    const Cards* hands, int leader, int offered, int passes, uint64_t* random
) noexcept nogil:
    cdef int index
    for index in range(passes, 4):
        if random_fraction(random) < chance_to_take(hands[(leader + index) & 3], offered):
            return Contract(offered, (leader + index) & 3)
    return Contract(best_suit(hands[leader], offered), leader)


cdef void deal_contract(Position* position, const Cards* hands, Contract contract) noexcept nogil:
    cdef int seat
    position.declarer = contract.declarer
    for seat in range(4):
        position.hands[seat] = cards_in(&STANDARD, contract.trump, hands[seat])


cdef void deal_rest(Cards* hands, int dealt_seat, uint64_t* random) noexcept nogil:
    """Fills the other three hands at random."""
    cdef Cards pack = ~hands[dealt_seat]
    cdef int other
    for other in range(1, 4):
        hands[(dealt_seat + other) & 3] = draw_cards(&pack, 8, random)


def trump_worth(Cards hand, int trump):
    """How far the hand is above the least with which a player takes `trump`, in points."""
    return hand_worth(hand, trump & 3) - BID_THRESHOLD
