# Uniform sampling of the three hidden hands, by counting the deals and numbering them.
# Uses: cards, position.

# Deals with numbers that are near share the places of the first of these cards: the top trumps,
# then each rank from the aces down. So evenly spread numbers deal those cards fairly.
cdef int BY_IMPORTANCE[32]
BY_IMPORTANCE[:] = sorted(range(32), key=lambda card: -(card & 7) - 2.5 * (card >= FIRST_TRUMP))


cdef struct Sampler:
    Cards hidden
    int count
    int cards[24]
    int seats[3]
    int sizes[3]
    Cards allowed[3]
    uint64_t ways[25][10][10]    # [cards placed][1 + room in the first hand][and in the second]


cdef uint64_t prepare_sampler(
    Sampler* sampler, const Position* position, int seat, const int* sizes
) noexcept nogil:
    """Returns the number of deals. `sizes` (by seat, up to 8) must add up to the hidden cards."""
    cdef Cards hidden = position.left & ~position.hands[seat], card
    cdef int index, first, second
    memset(sampler, 0, sizeof(Sampler))
    sampler.hidden = hidden
    for index in range(3):
        sampler.seats[index] = (seat + 1 + index) & 3
        sampler.sizes[index] = sizes[sampler.seats[index]]
        sampler.allowed[index] = ~position.lacks[sampler.seats[index]]
    for index in BY_IMPORTANCE:
        if hidden & bit(index):
            sampler.cards[sampler.count] = index
            sampler.count += 1
    sampler.ways[sampler.count][1][1] = 1
    for index in range(sampler.count - 1, -1, -1):
        card = bit(sampler.cards[index])
        for first in range(1, 10):
            for second in range(1, 10):
                sampler.ways[index][first][second] = (
                    (sampler.allowed[0] & card != 0) * sampler.ways[index + 1][first - 1][second]
                    + (sampler.allowed[1] & card != 0) * sampler.ways[index + 1][first][second - 1]
                    + (sampler.allowed[2] & card != 0) * sampler.ways[index + 1][first][second]
                )
    return sampler.ways[0][1 + sampler.sizes[0]][1 + sampler.sizes[1]]


cdef void numbered_deal(const Sampler* sampler, uint64_t number, Cards* hands) noexcept nogil:
    """Fills the hidden hands; `number` must be below the number of deals."""
    cdef int index, first = 1 + sampler.sizes[0], second = 1 + sampler.sizes[1]
    cdef Cards card, first_hand = 0, second_hand = 0, all_cards = 0
    cdef uint64_t to_first, to_second
    cdef bint is_first, is_second
    # Without branches, which would be mispredicted half the time.
    for index in range(sampler.count):
        card = bit(sampler.cards[index])
        to_first = (sampler.allowed[0] & card != 0) * sampler.ways[index + 1][first - 1][second]
        to_second = (sampler.allowed[1] & card != 0) * sampler.ways[index + 1][first][second - 1]
        is_first = number < to_first
        is_second = (number < to_first + to_second) ^ is_first
        number -= (1 - is_first) * (to_first + (1 - is_second) * to_second)
        first, second = first - is_first, second - is_second
        first_hand |= card * is_first
        second_hand |= card * is_second
        all_cards |= card
    hands[sampler.seats[0]] = first_hand
    hands[sampler.seats[1]] = second_hand
    hands[sampler.seats[2]] = all_cards ^ first_hand ^ second_hand
