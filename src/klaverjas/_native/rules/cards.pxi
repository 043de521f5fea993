# Cards as bits, for both games.
#
# Python numbers a card 8 * suit + rank, in the order 7 8 9 T J Q K A. Compiled code renumbers
# the pack for each deal: trumps are the top byte and each suit runs from weak to strong, so that
# of two cards that can win a trick the higher number does.
# Uses: nothing.

ctypedef uint32_t Cards

cdef extern from *:
    const Cards TRUMPS "0xFF000000u"
    const Cards PLAIN "0x00FFFFFFu"
    const Cards PACK "0xFFFFFFFFu"

cdef enum:
    FIRST_TRUMP = 24
    LAST_TRICK = 10


cdef struct Ranking:
    uint8_t strength[2][8]    # [is trump][rank]
    uint8_t rank[2][8]        # [is trump][strength]
    uint8_t points[32]
    uint8_t suit_points[2][256]


cdef Ranking STANDARD, TEN_LOW
cdef uint8_t SUIT_SIZE[256]


cdef void fill_ranking(Ranking* ranking, str plain, str trumps):
    cdef int is_trump, strength, holding, card
    worth = {"A": 11, "T": 10, "K": 4, "Q": 3, "J": 2}
    for card in range(32):
        is_trump, strength = card >= FIRST_TRUMP, card & 7
        name = (trumps if is_trump else plain)[strength]
        ranking.rank[is_trump][strength] = "789TJQKA".index(name)
        ranking.strength[is_trump][ranking.rank[is_trump][strength]] = strength
        ranking.points[card] = (worth | {"J": 20, "9": 14} if is_trump else worth).get(name, 0)
    for is_trump in range(2):
        for holding in range(1, 256):
            ranking.suit_points[is_trump][holding] = (
                ranking.suit_points[is_trump][holding & (holding - 1)]
                + ranking.points[FIRST_TRUMP * is_trump + lowest_bit(holding)]
            )


fill_ranking(&STANDARD, "789JQKTA", "78QKTA9J")
fill_ranking(&TEN_LOW, "789TJQKA", "78TQKA9J")
SUIT_SIZE[:] = [popcount(_holding) for _holding in range(256)]


cdef inline Cards bit(int card) noexcept nogil:
    return (<Cards>1) << card


cdef inline Cards above(int card) noexcept nogil:
    return (PACK - 1) << card


cdef inline Cards suit_of(int card) noexcept nogil:
    return (<Cards>255) << (card & 24)


cdef inline int holding_of(Cards cards, int card) noexcept nogil:
    """The byte of `cards` that holds the suit of `card`."""
    return (cards >> (card & 24)) & 255


cdef inline Cards beaters(int card) noexcept nogil:
    """The cards that take a trick from `card`."""
    return above(card) & (suit_of(card) | TRUMPS)


cdef inline int points_of(const Ranking* ranking, Cards cards) noexcept nogil:
    return (
        ranking.suit_points[0][cards & 255]
        + ranking.suit_points[0][(cards >> 8) & 255]
        + ranking.suit_points[0][(cards >> 16) & 255]
        + ranking.suit_points[1][cards >> 24]
    )


cdef inline Cards top_trumps(Cards own, Cards others) noexcept nogil:
    """The trumps of `own` that no card of `others` beats."""
    return own & TRUMPS & above(highest_bit(others | 1))


cdef inline int card_in(const Ranking* ranking, int trump, int card) noexcept nogil:
    """From Python's numbering to ours. Any integers give a card."""
    cdef int suit = ((card >> 3) ^ trump ^ 3) & 3
    return 8 * suit + ranking.strength[suit == 3][card & 7]


cdef inline int card_out(const Ranking* ranking, int trump, int card) noexcept nogil:
    return 8 * (((card >> 3) ^ trump ^ 3) & 3) + ranking.rank[card >= FIRST_TRUMP][card & 7]


cdef Cards cards_in(const Ranking* ranking, int trump, Cards cards) noexcept nogil:
    cdef Cards result = 0
    while cards:
        result |= bit(card_in(ranking, trump, lowest_bit(cards)))
        cards &= cards - 1
    return result


cdef Cards cards_out(const Ranking* ranking, int trump, Cards cards) noexcept nogil:
    cdef Cards result = 0
    while cards:
        result |= bit(card_out(ranking, trump, lowest_bit(cards)))
        cards &= cards - 1
    return result


cdef dict values_out(const Ranking* ranking, int trump, Cards cards, const int* values):
    return {card_out(ranking, trump, card): values[card] for card in range(32) if cards & bit(card)}


cdef inline int take_best(int* keys, int count) noexcept nogil:
    """Removes the highest of `count` keys, each 32 * merit + card, and returns its card."""
    cdef int index, best = keys[count - 1], other
    for index in range(count - 1):
        other = keys[index]
        keys[index] = min(best, other)
        best = max(best, other)
    return best & 31


cdef inline uint64_t next_random(uint64_t* state) noexcept nogil:
    """SplitMix64."""
    state[0] += 0x9E3779B97F4A7C15ULL
    cdef uint64_t mixed = state[0]
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9ULL
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBULL
    return mixed ^ (mixed >> 31)


cdef inline double random_fraction(uint64_t* state) noexcept nogil:
    return (next_random(state) >> 11) / 9007199254740992.0


cdef inline int random_card(uint64_t* state, Cards cards) noexcept nogil:
    """One of `cards`, which must not be empty."""
    cdef int _skip
    for _skip in range(<int>(((next_random(state) >> 32) * popcount(cards)) >> 32)):
        cards &= cards - 1
    return lowest_bit(cards)


cdef Cards draw_cards(Cards* pack, int count, uint64_t* state) noexcept nogil:
    """Takes `count` cards out of a pack that has as many."""
    cdef Cards before = pack[0]
    cdef int _drawn
    for _drawn in range(count):
        pack[0] ^= bit(random_card(state, pack[0]))
    return before ^ pack[0]
