# The first proof numbers in a quiet position: what each way to go on is guessed to cost.
#
# A compulsory capture adds nothing, and a defender who is free to move adds a cost for each of its
# moves. So the search goes where the defender has the fewest choices.
#
# Uses: proof_tree, pruning, scores.

from libc.stdint cimport uint32_t

from damcore._core.position cimport Bitboard, Position
from native_platform cimport popcount

cdef enum:
    FEATURES = 12

# The logarithm of a cost is linear in the features of `costs_of`. The weights are tuned for the
# fewest nodes on positions from bench/find_combinations.py.
cdef int OFFER_WEIGHTS[FEATURES]
cdef int QUIET_WEIGHTS[FEATURES]
cdef int REPLY_WEIGHTS[FEATURES]
cdef int SEARCH_WEIGHTS[FEATURES]
OFFER_WEIGHTS[:] = [15, 22, 6, 0, 0, -4, -5, -13, 5, 7, 0, 0]
QUIET_WEIGHTS[:] = [96, 13, 3, 17, -10, -18, 24, -10, 5, 0, 0, 0]
REPLY_WEIGHTS[:] = [74, 10, 2, 0, 0, 0, 13, 0, 2, 0, 0, 0]
SEARCH_WEIGHTS[:] = [112, 19, 3, 0, -27, 16, 8, -19, 2, 0, 12, 14]


cdef struct Costs:
    uint32_t offer  # a move after which the other side must capture
    uint32_t quiet  # any other move
    uint32_t search  # a deeper alpha-beta search of the position itself


cdef inline uint32_t exp2_sixteenths(int exponent) noexcept nogil:
    """The inverse of `log2_sixteenths`, times 16, and from 1 to 2**22."""
    exponent = max(0, min(exponent + 64, 16 * 22))
    return <uint32_t>(16 + (exponent & 15)) << (exponent >> 4) >> 4


cdef inline uint32_t weighed(const int* weights, const int* features) noexcept nogil:
    cdef int total = 0, i
    for i in range(FEATURES):
        total += weights[i] * features[i]
    return exp2_sixteenths(total >> 4)


cdef Costs costs_of(
    const Position* position, bint attacks, int plies, const ProofNode* node
) noexcept nogil:
    """Of a quiet position, so many plies into the combination."""
    cdef Bitboard attacker = position.own if attacks else position.opp
    cdef Bitboard defender = position.opp if attacks else position.own
    cdef int deficit = max(0, <int>node.deficit)
    cdef int features[FEATURES]
    cdef Costs costs
    features[:] = [
        16,
        log2_sixteenths(64 + deficit) - 128,
        (min(deficit, 3000) - 200) // 16,
        16 * (defender & position.kings != 0),
        16 * (attacker & position.kings != 0),
        log2_sixteenths(popcount(attacker) + 1) - 48,
        log2_sixteenths(popcount(defender) + 1) - 48,
        16 * is_threatened(position),
        4 * (plies - 6),
        8 * (contact(position) - 4),
        4 * node.depth,
        2 * node.effort,
    ]
    costs.quiet = weighed(&QUIET_WEIGHTS[0] if attacks else &REPLY_WEIGHTS[0], features)
    costs.offer = weighed(OFFER_WEIGHTS, features) if attacks else costs.quiet
    costs.search = (
        DISPROVEN if node.depth >= MAX_DEPTH else 1 if node.deficit < 0
        else weighed(SEARCH_WEIGHTS, features)
    )
    return costs
