# A deal of klaverjas under way. Seats are 0-3 and sides are seat & 1.
# Uses: cards.

cdef enum:
    UNKNOWN, FORCED, TURNED, FREE

cdef enum:
    SOUND       # follows the policy
    NOVICE      # looks no further than this trick
    TIMID       # plays low, unless the trick looks certain
    ERRATIC     # plays any legal card
    STYLES


cdef struct Bidding:
    int method
    int offered    # the suit that was turned, in Python's numbering
    int first      # the seat that speaks first
    int passes


cdef struct Trick:
    Cards cards
    Cards led      # the whole suit that was led
    int top        # the card that is winning
    int winner     # and its seat
    int size
    int points


cdef struct Position:
    Cards hands[4]
    Cards lacks[4]        # the cards that the play so far proves a seat not to hold
    Cards claims[4]       # those that it has signalled to hold
    Cards denials[4]      # and not to hold
    Cards suits_led[4]
    Cards shown[4]        # the cards that it has played
    Cards left            # not played yet
    Trick trick
    Bidding bidding
    int turn
    int declarer
    int points[2]
    int roem[2]
    int tricks[2]
    int signalling        # a bit for each side that gives signals
    bint amsterdam
    bint honour_fours
    uint8_t styles[4]     # how each seat is taken to play


cdef void start_position(
    Position* position, int leader, bint amsterdam, bint honour_fours, int signalling
) noexcept nogil:
    """Before the first card, with empty hands and no contract."""
    memset(position, 0, sizeof(Position))
    position.left, position.turn, position.signalling = PACK, leader & 3, signalling & 3
    position.amsterdam, position.honour_fours = amsterdam != 0, honour_fours != 0


cdef Bidding bidding_from(tuple fields):
    """Any four integers give a bidding that is safe to use."""
    cdef int method, offered, first, passes
    method, offered, first, passes = fields
    return Bidding(method & 3, offered & 3, first & 3, min(max(passes, 0), 4))
