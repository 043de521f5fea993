# The rules of klaverjas: legal cards, roem and the score.
# Uses: cards, position, signals.

cdef enum:
    ALL_POINTS = 162
    PIT = 100
    ROEM_SET_LIMIT = 12


cdef uint8_t SUIT_ROEM[2][256]    # [is trump][holding]: runs and stuk
cdef uint8_t ROEM_SETS[2][ROEM_SET_LIMIT]    # the holdings in which every card adds roem
cdef int ROEM_SET_COUNT[2]
cdef Cards FOUR_OF_A_KIND[8]      # by strength in a plain suit
cdef uint8_t FOUR_ROEM[2][8]      # [honour_fours][strength]


cdef bint needs_every_card(int is_trump, int holding):
    cdef int strength
    for strength in range(8):
        if holding >> strength & 1:
            if SUIT_ROEM[is_trump][holding ^ 1 << strength] == SUIT_ROEM[is_trump][holding]:
                return False
    return True


cdef void fill_roem():
    cdef int is_trump, holding, strength, rank, ranks, threes
    cdef int stuk = 0b01100000
    for is_trump in range(2):
        for holding in range(256):
            ranks = 0
            for strength in range(8):
                ranks |= (holding >> strength & 1) << STANDARD.rank[is_trump][strength]
            threes = ranks & ranks >> 1 & ranks >> 2
            SUIT_ROEM[is_trump][holding] = (
                (50 if threes & threes >> 1 else 20 if threes else 0)
                + (20 if is_trump and ranks & stuk == stuk else 0)
            )
            if 0 < SUIT_SIZE[holding] <= 4 and needs_every_card(is_trump, holding):
                ROEM_SETS[is_trump][ROEM_SET_COUNT[is_trump]] = holding
                ROEM_SET_COUNT[is_trump] += 1
    for strength in range(8):
        rank = STANDARD.rank[0][strength]
        FOUR_OF_A_KIND[strength] = cards_in(&STANDARD, 0, (<Cards>0x01010101) << rank)
        FOUR_ROEM[0][strength] = 200 if "789TJQKA"[rank] == "J" else 100
        FOUR_ROEM[1][strength] = 0 if "789TJQKA"[rank] in "789" else FOUR_ROEM[0][strength]


fill_roem()


cdef inline int roem_of(Cards cards, bint honour_fours) noexcept nogil:
    """The roem in a trick of one to four cards."""
    cdef int strength = lowest_bit(cards) & 7
    if cards == FOUR_OF_A_KIND[strength]:
        return FOUR_ROEM[honour_fours][strength]
    return (
        SUIT_ROEM[0][cards & 255]
        + SUIT_ROEM[0][(cards >> 8) & 255]
        + SUIT_ROEM[0][(cards >> 16) & 255]
        + SUIT_ROEM[1][cards >> 24]
    )


cdef inline void list_duties(
    const Trick* trick, int seat, bint amsterdam, Cards* duties
) noexcept nogil:
    """Three sets for a trick under way: a seat plays from the first in which it has a card."""
    cdef Cards higher = TRUMPS & above(trick.top)
    duties[0] = trick.led & PLAIN
    duties[1] = higher
    duties[2] = TRUMPS
    if amsterdam and trick.led != TRUMPS:
        duties[2] = PLAIN
        if trick.winner == seat ^ 2:
            duties[1] = higher | PLAIN


cdef inline Cards legal_in(const Trick* trick, int seat, bint amsterdam, Cards hand) noexcept nogil:
    cdef Cards duties[3]
    if trick.size == 0:
        return hand
    list_duties(trick, seat, amsterdam, duties)
    return hand & duties[0] or hand & duties[1] or hand & duties[2] or hand


cdef inline Cards legal_cards(const Position* position) noexcept nogil:
    return legal_in(
        &position.trick, position.turn, position.amsterdam, position.hands[position.turn]
    )


cdef inline Cards ruled_out_by(const Position* position, int card) noexcept nogil:
    """The cards that the seat to play cannot hold if `card` is legal."""
    cdef Cards duties[3]
    cdef Cards passed_over = 0
    cdef int index
    if position.trick.size:
        list_duties(&position.trick, position.turn, position.amsterdam, duties)
        for index in range(3):
            if duties[index] & bit(card):
                break
            passed_over |= duties[index]
    return passed_over


cdef inline void add_card(Trick* trick, int seat, int card) noexcept nogil:
    if trick.size == 0:
        trick.led, trick.top, trick.winner = suit_of(card), card, seat
    elif beaters(trick.top) & bit(card):
        trick.top, trick.winner = card, seat
    trick.cards |= bit(card)
    trick.points += STANDARD.points[card]
    trick.size += 1


cdef inline void clear_trick(Trick* trick) noexcept nogil:
    trick.cards = trick.led = trick.top = trick.winner = trick.size = trick.points = 0


cdef inline void play_card(Position* position, int card) noexcept nogil:
    """Plays `card` for the seat whose turn it is, unchecked."""
    cdef int seat = position.turn, side
    position.lacks[seat] |= ruled_out_by(position, card)
    if position.signalling:
        note_signal(position, card)
    if position.trick.size == 0:
        position.suits_led[seat] |= suit_of(card)
    position.hands[seat] &= ~bit(card)
    position.shown[seat] |= bit(card)
    position.left &= ~bit(card)
    add_card(&position.trick, seat, card)
    position.turn = (seat + 1) & 3
    if position.trick.size == 4:
        position.turn = position.trick.winner
        side = position.turn & 1
        position.points[side] += position.trick.points + (0 if position.left else LAST_TRICK)
        position.roem[side] += roem_of(position.trick.cards, position.honour_fours)
        position.tricks[side] += 1
        clear_trick(&position.trick)


cdef inline int tricks_left(const Position* position) noexcept nogil:
    return 8 - position.tricks[0] - position.tricks[1]


cdef inline int total_of(const Position* position, int side) noexcept nogil:
    return position.points[side] + position.roem[side] + PIT * (position.tricks[side] == 8)


cdef inline int makers_lead(const Position* position) noexcept nogil:
    cdef int makers = position.declarer & 1
    return total_of(position, makers) - total_of(position, makers ^ 1)


cdef inline int written_in_all(const Position* position) noexcept nogil:
    return total_of(position, 0) + total_of(position, 1)


cdef inline int makers_score(const Position* position) noexcept nogil:
    """The difference on the score sheet of a finished deal; negative when the makers are nat."""
    cdef int lead = makers_lead(position)
    return lead if lead > 0 else -written_in_all(position)


cdef inline int for_seat(const Position* position, int seat, int makers_value) noexcept nogil:
    return -makers_value if (seat ^ position.declarer) & 1 else makers_value


cdef inline int sweepers(const Position* position) noexcept nogil:
    """A bit for each side that has lost no trick."""
    return (position.tricks[1] == 0) | (position.tricks[0] == 0) << 1
