# What an open-card search works on: its objective, its stakes, and what it has learned so far.
# Uses: cards, table.

cdef enum:
    POINTS, DIFFERENCE, SCORE

cdef enum:
    NO_ALLOWANCE = -10
    WITHIN_ALLOWANCE = 8000
    BEYOND_ANY = 16000
    HINT_BITS = 12


cdef struct Solver:
    Cards hands[4]                # at the root; a node is the set of cards left
    int makers
    bint amsterdam
    bint honour_fours
    bint with_roem
    uint8_t most_roem[4][256]     # [suit][cards left]: what runs and stuk can still give
    uint8_t in_roem[4][256]       # and the cards that can take part
    uint8_t shapes[4][256]        # and one holding that stands for all of its shape
    Cards fours[8]                # the fours of a kind that lie one in each hand
    int four_count
    int depth
    uint8_t killers[4][9]         # [seat][depth]: the last lead that refuted
    uint8_t replies[4][32]        # [seat][winning card]: the last reply that refuted
    uint8_t hints[1 << HINT_BITS]    # the last card that refuted, by a hash of the choice
    Memory memory
    uint64_t nodes
    uint64_t deadline
    bint out_of_time


cdef struct Stakes:
    int sweepers      # a bit for each side that can still make pit
    int allowance
