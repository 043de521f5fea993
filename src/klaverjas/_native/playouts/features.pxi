# What the policy is told about a turn: what the seat to play can see, and the style that it takes
# its opponents to have. Each feature picks one row of weights, so a change takes new weights.
# Uses: cards, position, rules, signals.

cdef enum:
    TABLE_FEATURES = 16    # GCC unrolls no more, and a sum then takes twice as long
    SUIT_FEATURES = 7
    CARD_FEATURES = 10
    SUIT_SHAPES = 960
    FIRST_SUIT_ROW = 5912
    FIRST_CARD_ROW = 9208
    FIRST_STYLE_ROW = 24192
    ROWS = 24196

cdef enum:
    LEADS, FOLLOWS, CANNOT_FOLLOW


cdef struct Features:
    int rows[TABLE_FEATURES]
    int count
    int offset


cdef struct Outlook:
    # What the seat to play knows. `possible` is for the next seat, partner and the seat before.
    Cards hand
    Cards unseen
    Cards possible[3]
    Cards partner_claims
    Cards opponents_claim
    int may_trump
    int declarer     # counted from this seat
    bint partner_wins
    bint had_to_call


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


cdef inline int others_in_suit(Cards cards, int card) noexcept nogil:
    """Seven bits: the holding in the suit of `card`, with that card's place closed up."""
    cdef int holding = holding_of(cards, card), below = (1 << (card & 7)) - 1
    return holding & below | holding >> 1 & ~below


cdef inline int holders(const Outlook* outlook, Cards cards) noexcept nogil:
    """A bit for each other seat that may hold one of `cards`."""
    return (
        (outlook.possible[0] & cards != 0)
        | (outlook.possible[1] & cards != 0) << 1
        | (outlook.possible[2] & cards != 0) << 2
    )


cdef inline int role_of(const Trick* trick, int card) noexcept nogil:
    return LEADS if trick.size == 0 else FOLLOWS if trick.led & bit(card) else CANNOT_FOLLOW


cdef inline void look(const Position* position, Outlook* outlook) noexcept nogil:
    cdef int seat = position.turn, other
    outlook.hand = position.hands[seat]
    outlook.unseen = position.left ^ outlook.hand
    for other in range(3):
        outlook.possible[other] = outlook.unseen & ~position.lacks[(seat + 1 + other) & 3]
    outlook.partner_claims = standing_claims(position, seat ^ 2)
    outlook.opponents_claim = (
        standing_claims(position, seat ^ 1) | standing_claims(position, seat ^ 3)
    )
    outlook.may_trump = holders(outlook, TRUMPS)
    outlook.declarer = (position.declarer - seat) & 3
    outlook.partner_wins = position.trick.size > 0 and position.trick.winner == seat ^ 2
    outlook.had_to_call = position.bidding.method == FORCED or position.bidding.passes == 4


cdef inline int style_faced(const Position* position) noexcept nogil:
    return position.styles[position.turn ^ 1]


cdef inline int style_row(const Position* position) noexcept nogil:
    """The row that the sums start from."""
    return FIRST_STYLE_ROW + style_faced(position)


cdef inline int makers_need(const Position* position) noexcept nogil:
    """From 0 to 11: which part of the points in play the makers still have to take."""
    cdef int in_play = ALL_POINTS - position.points[0] - position.points[1]
    return min(max(5 * (in_play - makers_lead(position)) + in_play, 0) // in_play, 11)


cdef inline int calls_heard(const Position* position) noexcept nogil:
    """From 0 to 19: how trumps were chosen, and after how many passes."""
    cdef const Bidding* bidding = &position.bidding
    return 16 + bidding.method if bidding.passes == 4 else 4 * bidding.method + bidding.passes


cdef inline int signals_heard(const Position* position, const Outlook* outlook) noexcept nogil:
    return (
        gives_signals(position, position.turn)
        | (outlook.partner_claims & PLAIN != 0) << 1
        | (outlook.partner_claims & TRUMPS != 0) << 2
        | (outlook.opponents_claim != 0) << 3
        | (position.claims[position.turn] & outlook.hand != 0) << 4
    )


cdef inline int suit_shape(const Outlook* outlook, int card) noexcept nogil:
    """Below SUIT_SHAPES: the lengths, the sure winners, and who may still follow."""
    cdef Cards suit = suit_of(card), unseen = outlook.unseen & suit
    cdef int masters = up_to(2, outlook.hand & above(highest_bit(unseen | 1)), card)
    cdef int sizes = up_to(3, outlook.hand, card) * 5 + up_to(4, unseen, card)
    cdef bint has_top_two = holding_of(outlook.hand, card) >= 64
    return ((sizes * 3 + masters) * 2 + has_top_two) * 8 + holders(outlook, suit)


cdef inline void describe_table(
    const Position* position, const Outlook* outlook, Features* features
) noexcept nogil:
    cdef const Trick* trick = &position.trick
    cdef int side = position.turn & 1, leads = trick.size == 0, suit, defends = outlook.declarer & 1
    cdef int stage = 2 * trick.size + outlook.partner_wins, to_play = tricks_left(position) - 1
    cdef int trumps = up_to(4, outlook.hand, FIRST_TRUMP)
    cdef int tops = up_to(2, top_trumps(outlook.hand, outlook.unseen), FIRST_TRUMP)
    cdef int threats = up_to(2, outlook.unseen & above(trick.top), trick.top)
    cdef int top = 8 * (trick.led == TRUMPS) + 8 * (trick.top >= FIRST_TRUMP) + (trick.top & 7)
    cdef int lead = min(max(makers_lead(position) + 120, 0) // 10, 27)
    features.count = features.offset = 0
    note(features, (stage * 4 + outlook.declarer) * 2 + position.amsterdam, 64)
    note(features, to_play * 4 + (sweepers(position) * 5 >> side & 3), 32)
    note(features, (trumps * 8 + up_to(7, outlook.unseen, FIRST_TRUMP)) * 3 + tops, 120)
    note(features, outlook.may_trump * 4 + trick.size, 32)
    note(features, min(trick.points // 5, 5) * 8 + stage, 48)
    note(features, 0 if leads else (top * 3 + threats) * 8 + stage, 576)
    note(features, (makers_need(position) * 2 + defends) * 4 + to_play // 2, 96)
    note(features, (lead * 8 + to_play) * 2 + defends, 448)
    note(features, holding_of(outlook.hand, FIRST_TRUMP), 256)
    note(features, holding_of(outlook.unseen, FIRST_TRUMP), 256)
    note(features, calls_heard(position) * 4 + outlook.declarer, 80)
    note(features, signals_heard(position, outlook) * 2 + leads, 64)
    note(features, suit_shape(outlook, FIRST_TRUMP) * 2 + defends, 2 * SUIT_SHAPES)
    for suit in range(3):    # the plain suits share their rows
        note(features, suit_shape(outlook, 8 * suit) * 2 + leads, 0)


cdef inline void describe_suit(
    const Position* position, const Outlook* outlook, int card, Features* features
) noexcept nogil:
    cdef Cards suit = suit_of(card)
    cdef int seat = position.turn, size = position.trick.size, is_trump = card >= FIRST_TRUMP
    cdef int role = role_of(&position.trick, card), following = holders(outlook, suit), other
    cdef int led_by = (
        (position.suits_led[seat] & suit != 0)
        | (position.suits_led[seat ^ 2] & suit != 0) << 1
        | ((position.suits_led[seat ^ 1] | position.suits_led[seat ^ 3]) & suit != 0) << 2
    )
    cdef int partner_said = (
        2 if outlook.partner_claims & suit
        else position.denials[seat ^ 2] & outlook.unseen & suit != 0
    )
    cdef int said = (
        4 * partner_said + 2 * (outlook.opponents_claim & suit != 0)
        + (position.claims[seat] & position.left & suit != 0)
    )
    features.count, features.offset = 0, FIRST_SUIT_ROW
    note(features, 256 * is_trump + holding_of(outlook.hand, card), 512)
    note(features, 256 * is_trump + holding_of(outlook.unseen, card), 512)
    note(
        features,
        128 + (following & 7 >> size) * 4 + size if role == FOLLOWS
        else (following * 8 + outlook.may_trump) * 2 + is_trump,
        160,
    )
    note(features, ((said * 8 + led_by) * 3 + role) * 2 + is_trump, 576)
    for other in range(1, 4):
        note(features, 256 * is_trump + holding_of(position.shown[(seat + other) & 3], card), 512)


cdef inline void describe_card(
    const Position* position, const Outlook* outlook, int card, Features* features
) noexcept nogil:
    cdef Trick trick = position.trick
    cdef int size = trick.size, is_trump = card >= FIRST_TRUMP, role = role_of(&trick, card)
    add_card(&trick, position.turn, card)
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
    cdef int rank = 8 * is_trump + (card & 7), is_dear = STANDARD.points[card] >= 10
    cdef Signal signal = signal_of(position, card)
    cdef int later = tricks_left(position) - 2
    cdef int answers = holders(outlook, above(card) & suit_of(card)) * 8 + follow
    cdef int play = ((rank * 3 + role) * 3 + winning) * 4 + size
    features.count, features.offset = 0, FIRST_CARD_ROW
    note(features, play, 576)
    note(features, (((higher * 4 + lower) * 3 + own_higher) * 3 + role) * 2 + is_trump, 288)
    note(features, ((rank * 3 + own_higher) * 3 + own_lower) * 3 + role, 432)
    note(features, (rank * 2 + (size == 0)) * 128 + others_in_suit(outlook.hand, card), 4096)
    note(features, rank * 128 + others_in_suit(outlook.unseen, card), 2048)
    note(features, ((may_beat * 8 + must_trump) * 3 + winning) * 2 + is_dear, 384)
    note(features, (((roem * 3 + risk) * 4 + size) * 3 + winning) * 2 + is_trump, 216)
    note(
        features,
        384 + ((signal.kind - 1) * 2 + is_false(position, signal)) * 8 + rank if signal.kind
        else ((rank * 3 + role) * 4 + outlook.declarer) * 2 + outlook.had_to_call,
        448,
    )
    note(
        features,
        4096 + rank * 6 + min(later, 5) if size
        else ((answers * 8 + outlook.may_trump) * 2 + is_trump) * 4 + min(later, 3),
        4192,
    )
    note(features, style_faced(position) * 576 + play, STYLES * 576)
