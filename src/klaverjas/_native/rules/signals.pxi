# The standard signals (seinen): what a card says to partner. They are habits, never duties.
# Uses: cards, position.

cdef enum:
    NO_SIGNAL, ENCOURAGES, DISCOURAGES, HAS_TEN, HAS_JACK, SIGNAL_KINDS

cdef enum:
    # By strength in a plain suit.
    NINE = 2
    ACE = 7
    TRUMP_JACK = 31

# In points. Playouts show what a message does in this deal; a pair also has to be able to rely on
# each other in the next, so between cards that are close the habit decides.
cdef enum:
    ASKING_WORTH = 2
    ANSWERING_WORTH = 3
    FALSE_CLAIM_COST = 4
    FALSE_DENIAL_COST = 2


cdef struct Signal:
    int kind
    Cards about    # the one card that the player claims to hold or, to discourage, not to hold


cdef inline bint gives_signals(const Position* position, int seat) noexcept nogil:
    return position.signalling >> (seat & 1) & 1


cdef inline Signal signal_of(const Position* position, int card) noexcept nogil:
    """What the seat to play says with `card`."""
    cdef int seat = position.turn, strength = card & 7
    cdef Cards suit = suit_of(card), rest = position.left & suit & ~bit(card)
    cdef const Cards* led = &position.suits_led[0]
    if not gives_signals(position, seat) or suit == TRUMPS:
        return Signal(NO_SIGNAL, 0)
    if position.trick.size == 0:
        if strength <= NINE and not led[seat] and not (seat ^ position.declarer) & 1:
            if position.left & bit(TRUMP_JACK):
                return Signal(HAS_JACK, bit(TRUMP_JACK))
    elif rest and suit != position.trick.led and position.trick.winner == seat ^ 2:
        if strength < ACE:
            return Signal(ENCOURAGES if strength <= NINE else DISCOURAGES, bit(highest_bit(rest)))
        if rest & bit(card - 1) and not (led[0] | led[1] | led[2] | led[3]) & suit:
            return Signal(HAS_TEN, bit(card - 1))
    return Signal(NO_SIGNAL, 0)


cdef inline void note_signal(Position* position, int card) noexcept nogil:
    """A later signal about a card replaces an earlier one."""
    cdef Signal signal = signal_of(position, card)
    cdef int seat = position.turn
    position.claims[seat] &= ~signal.about
    position.denials[seat] &= ~signal.about
    if signal.kind == DISCOURAGES:
        position.denials[seat] |= signal.about
    else:
        position.claims[seat] |= signal.about


cdef inline bint is_false(const Position* position, Signal signal) noexcept nogil:
    cdef bint holds = position.hands[position.turn] & signal.about != 0
    return signal.kind != NO_SIGNAL and holds == (signal.kind == DISCOURAGES)


cdef inline Cards standing_claims(const Position* position, int seat) noexcept nogil:
    """The claims of another seat that, for the seat to play, may still be true."""
    return (
        position.claims[seat] & position.left
        & ~position.lacks[seat] & ~position.hands[position.turn]
    )


cdef inline int habit_worth(const Position* position, int card) noexcept nogil:
    """What it is worth to the seat to play that `card` keeps to the signals."""
    cdef Signal signal = signal_of(position, card)
    cdef int worth = 0
    if position.trick.size == 0 and standing_claims(position, position.turn ^ 2) & suit_of(card):
        worth = ANSWERING_WORTH
    if is_false(position, signal):
        return worth - (FALSE_DENIAL_COST if signal.kind == DISCOURAGES else FALSE_CLAIM_COST)
    return worth + ASKING_WORTH * (signal.kind == ENCOURAGES)
