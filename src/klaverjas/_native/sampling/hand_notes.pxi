# How well a hand explains its seat's cards does not depend on the other hands. Late in a deal few
# hands are possible, so that is worked out once for each.
# Uses: cards, position, sampler.

cdef enum:
    MOST_NOTED_HANDS = 20000    # for one seat; beyond that a hand is seldom drawn twice


cdef struct HandNotes:
    # A chance only ever goes from 0 to its one value, so threads share them without a lock.
    float* chances[4]      # by seat: STYLES for each hand, or NULL
    uint8_t places[32]     # by card: how many hidden cards are below it


cdef int COMBINATIONS[25][9]


cdef void fill_combinations():
    cdef int cards, size
    for cards in range(25):
        COMBINATIONS[cards][0] = 1
        for size in range(1, 9 if cards else 0):
            COMBINATIONS[cards][size] = (
                COMBINATIONS[cards - 1][size - 1] + COMBINATIONS[cards - 1][size]
            )


fill_combinations()


cdef void open_notes(HandNotes* notes, const Sampler* sampler) noexcept nogil:
    """For notes that are all zeros. Without memory, nothing is noted."""
    cdef int index, hands
    for index in range(32):
        notes.places[index] = popcount(sampler.hidden & (bit(index) - 1))
    for index in range(3):
        hands = COMBINATIONS[sampler.count][sampler.sizes[index]]
        if hands <= MOST_NOTED_HANDS:
            notes.chances[sampler.seats[index]] = <float*>calloc(hands * STYLES, sizeof(float))


cdef void close_notes(HandNotes* notes) noexcept nogil:
    cdef int seat
    for seat in range(4):
        free(notes.chances[seat])


cdef inline float* note_on(const HandNotes* notes, int seat, Cards hand) noexcept nogil:
    """The place of the chances of a sampled hand, or NULL."""
    cdef int number = 0, size = 0
    if notes.chances[seat] == NULL:
        return NULL
    while hand:
        size += 1
        number += COMBINATIONS[notes.places[lowest_bit(hand)]][size]
        hand &= hand - 1
    return notes.chances[seat] + number * STYLES


cdef inline bint read_note(const float* noted, float* chances) noexcept nogil:
    """Whether it was complete."""
    cdef bint is_complete = True
    cdef int style
    for style in range(STYLES):
        chances[style] = noted[style]
        is_complete &= chances[style] > 0
    return is_complete


cdef inline void write_note(float* noted, const float* chances) noexcept nogil:
    cdef int style
    for style in range(STYLES):
        noted[style] = chances[style]
