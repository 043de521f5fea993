# How the other players may play. A world gives each opponent a style, drawn by how well it
# explains their cards so far, and the playouts follow it. The policy is told that style.
# Uses: cards, policy, position, rules, signals.

# The chance of each style before any card is seen. In choosing a card, allowing for opponents who
# err wins points from those who do, and costs little against sound ones. The reported chances would
# be too high with that prior, so theirs has mostly sound opponents.
cdef double FOR_PARTNER[STYLES]
cdef double FOR_CHOOSING[STYLES]
cdef double FOR_REPORTING[STYLES]
FOR_PARTNER[:] = [0.92, 0.03, 0.02, 0.03]
FOR_CHOOSING[:] = [0.55, 0.1, 0.3, 0.05]
FOR_REPORTING[:] = [0.975, 0.01, 0.005, 0.01]

cdef double ALIKE = 0.85         # the correlation between the styles of two partners
cdef double SLIPS[STYLES]        # the chance that a card is random, whatever the style
SLIPS[:] = [0.06, 0.3, 0.06, 1]
cdef double DISCARD_SLIPS = 0.3  # a timid player has no rule for these
cdef double FALSE_SIGNALS = 0.25  # how much less often such a card gives a false signal
cdef int SHARPNESS = 30          # of 64: other players follow the policy only loosely


cdef inline double pair_chance(const double* chances, int one, int other) noexcept nogil:
    return chances[one] * (ALIKE * (one == other) + (1 - ALIKE) * chances[other])


cdef inline Cards cards_by_points(Cards cards, bint dearest) noexcept nogil:
    """Those with the most points, or the fewest."""
    cdef Cards found = 0
    cdef int card, key, least = 99
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        key = -STANDARD.points[card] if dearest else STANDARD.points[card]
        found = (found if key >= least else 0) | (bit(card) if key <= least else 0)
        least = min(least, key)
    return found


cdef inline Cards above_all(Cards cards, Cards rivals) noexcept nogil:
    """Those of `cards` that no rival of their own suit beats."""
    cdef Cards found = 0, suit
    cdef int first
    for first in range(0, 32, 8):
        suit = suit_of(first)
        found |= suit & above(highest_bit(rivals & suit)) if rivals & suit else suit
    return cards & found


cdef inline Cards novice_cards(const Position* position, Cards legal) noexcept nogil:
    """Cashes a winner, adds points to a trick that partner has made, and otherwise plays low."""
    cdef const Trick* trick = &position.trick
    cdef Cards unseen = position.left & ~position.hands[position.turn] if trick.size < 3 else 0
    cdef Cards winners = above_all(legal, unseen)
    if trick.size:
        winners &= beaters(trick.top)
        if trick.winner == position.turn ^ 2 and above_all(bit(trick.top), unseen):
            return cards_by_points(legal, True)
    return cards_by_points(winners or legal, winners != 0)


cdef inline Cards timid_cards(const Position* position, Cards legal) noexcept nogil:
    """Spends only the top card of a suit, and never in third hand, where partner has led."""
    cdef const Trick* trick = &position.trick
    cdef Cards tops = 0
    cdef int first
    for first in range(0, 32, 8):
        tops |= legal & bit(first + highest_bit(holding_of(position.left, first) | 1))
    if trick.size == 0:
        return tops or cards_by_points(legal, False)
    cdef bint follows = legal & trick.led != 0
    if trick.winner == position.turn ^ 2:
        if trick.size == 3 or not follows and above_all(bit(trick.top), position.left):
            return cards_by_points(legal, True)
    elif follows and trick.size != 2 and tops & beaters(trick.top):
        return tops
    return cards_by_points(legal, False)


cdef inline Cards habitual_cards(int style, const Position* position, Cards legal) noexcept nogil:
    """Those of which a player who is not sound picks one."""
    if style == ERRATIC or not legal & (legal - 1):
        return legal
    return novice_cards(position, legal) if style == NOVICE else timid_cards(position, legal)


cdef inline double slips_of(int style, const Position* position, Cards legal) noexcept nogil:
    cdef bint discards = position.trick.size and not legal & position.trick.led
    return DISCARD_SLIPS if style == TIMID and discards else SLIPS[style]


cdef inline int styled_card(const Position* position, uint64_t luck) noexcept nogil:
    """For a seat that is not sound. With one `luck`, a position always gets the same card."""
    cdef int style = position.styles[position.turn]
    cdef Cards legal = legal_cards(position)
    luck += position.hands[position.turn]
    if random_fraction(&luck) >= slips_of(style, position, legal):
        legal = habitual_cards(style, position, legal)
    return random_card(&luck, legal)


cdef inline void play_next(
    const Network* network, Position* position, uint64_t luck
) noexcept nogil:
    if position.styles[position.turn] != SOUND:
        play_card(position, styled_card(position, luck))
    else:
        luck += position.left
        play_card(position, playout_card(network, position, &luck))


cdef inline double chance_by_luck(const Position* position, Cards legal, int card) noexcept nogil:
    """Even a player who does not think seldom gives a false signal."""
    cdef double total = 0, own = 1, weight
    if not gives_signals(position, position.turn):
        return 1.0 / popcount(legal)
    while legal:
        weight = FALSE_SIGNALS if is_false(position, signal_of(position, lowest_bit(legal))) else 1
        own = weight if lowest_bit(legal) == card else own
        total += weight
        legal &= legal - 1
    return own / total


cdef inline void weigh_styles(
    const Network* network, const Position* position, int card, float* chances
) noexcept nogil:
    """Multiplies the chance of each style by the chance that it plays `card`, which is legal."""
    cdef Cards legal = legal_cards(position), habitual
    cdef int by_policy[8]
    cdef Ratings ratings
    cdef double by_style, slips
    cdef int style
    if not legal & (legal - 1):
        return
    card_chances(&ratings, rate_cards(network, position, legal, &ratings), SHARPNESS, by_policy)
    cdef double by_luck = chance_by_luck(position, legal, card)
    for style in range(STYLES):
        if style == SOUND:
            by_style = <double>by_policy[popcount(legal & (bit(card) - 1))] / CERTAIN
        else:
            habitual = habitual_cards(style, position, legal)
            by_style = 1.0 / popcount(habitual) if habitual & bit(card) else 0
        slips = slips_of(style, position, legal)
        chances[style] *= <float>((1 - slips) * by_style + slips * by_luck)
