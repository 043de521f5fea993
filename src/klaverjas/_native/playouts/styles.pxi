# How the other players may play. A world gives each opponent a style, drawn by how well it
# explains their cards so far, and the playouts follow it.
# Uses: cards, policy, rules, solver_state.

cdef enum:
    SOUND       # follows the policy
    NOVICE      # looks no further than this trick
    ERRATIC     # plays any legal card
    STYLES

# The chance of each style before any card is seen, for partner and for an opponent. Allowing for
# opponents who err wins points from those who do, and sound ones soon show themselves.
cdef double STYLE_CHANCES[2][STYLES]
STYLE_CHANCES[0][:] = [0.85, 0.05, 0.1]
STYLE_CHANCES[1][:] = [0.5, 0.35, 0.15]

cdef double SOUND_SLIPS = 0.1    # the chance that a card tells nothing
cdef double NOVICE_SLIPS = 0.35
cdef double SHARPNESS = 0.6      # others are less set on the policy's card than it is itself


cdef struct Players:
    # Passed by value, so that every option meets the same luck.
    const Network* network
    uint8_t styles[4]
    uint64_t random


cdef inline int card_by_points(Cards cards, bint dearest) noexcept nogil:
    """The dearest or the cheapest of some cards; plain and weak cards count as cheaper."""
    cdef int card, key, least = BEYOND_ANY, most = 0
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        key = (16 * STANDARD.points[card] + 8 * (card >= FIRST_TRUMP) + (card & 7)) * 32 + card
        least, most = min(least, key), max(most, key)
    return (most if dearest else least) & 31


cdef inline int novice_card(const Position* position, Cards legal) noexcept nogil:
    """Cashes a winner, adds points to a trick that partner has made, and otherwise plays low."""
    cdef const Trick* trick = &position.trick
    cdef Cards unseen = position.left & ~position.hands[position.turn], winners = 0, suit
    cdef int first
    for first in range(0, 32, 8):
        suit = suit_of(first)
        if unseen & suit and trick.size < 3:
            suit &= above(highest_bit(unseen & suit))
        winners |= legal & suit
    if trick.size:
        winners &= beaters(trick.top)
        if trick.winner == position.turn ^ 2:
            if trick.size == 3 or not unseen & above(trick.top) & suit_of(trick.top):
                return card_by_points(legal, True)
    return card_by_points(winners or legal, winners != 0)


cdef inline void play_next(Position* position, Players* players) noexcept nogil:
    cdef int style = players.styles[position.turn], card
    if style == SOUND:
        card = playout_card(players.network, position, &players.random)
    elif style == NOVICE:
        card = novice_card(position, legal_cards(position))
    else:
        card = random_card(&players.random, legal_cards(position))
    play_card(position, card)


cdef inline void weigh_styles(
    const Network* network, const Position* position, int card, double* chances
) noexcept nogil:
    """Multiplies the chance of each style by the chance that it plays `card`, which is legal."""
    cdef Cards legal = legal_cards(position)
    cdef float by_policy[8]
    cdef Ratings ratings
    if not legal & (legal - 1):
        return
    cdef int best = rate_cards(network, position, legal, &ratings)
    card_chances(&ratings, best, SHARPNESS, by_policy)
    cdef double by_luck = 1.0 / ratings.count
    chances[SOUND] *= (
        (1 - SOUND_SLIPS) * by_policy[popcount(legal & (bit(card) - 1))] + SOUND_SLIPS * by_luck
    )
    chances[NOVICE] *= (
        (1 - NOVICE_SLIPS) * (card == novice_card(position, legal)) + NOVICE_SLIPS * by_luck
    )
    chances[ERRATIC] *= by_luck
