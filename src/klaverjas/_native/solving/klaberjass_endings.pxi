# How a round of Klaberjass can still end, however well or badly both play.
# Uses: cards, klaberjass_solver.

cdef enum:
    CAN_WIN = 1
    CAN_TIE = 2
    CAN_LOSE = 4
    ANY_ENDING = 7


cdef struct Endings:
    int found
    int budget    # cards still to be tried; when it runs out, any ending counts as possible


cdef inline int ending_of(int margin) noexcept nogil:
    return CAN_WIN if margin > 0 else CAN_LOSE if margin < 0 else CAN_TIE


cdef inline int play_duel_card(Duel* duel, int* player, int card) noexcept nogil:
    """Hands stay in their places here. Returns what the card adds to the margin of player 0."""
    cdef int led = duel.led, gain
    duel.hands[player[0]] ^= bit(card)
    if led < 0:
        duel.led, player[0] = card, player[0] ^ 1
        return 0
    gain = duel.ranking.points[led] + duel.ranking.points[card]
    gain += 0 if duel.hands[player[0]] else LAST_TRICK
    player[0] ^= not beaters(led) & bit(card)
    duel.led = -1
    return -gain if player[0] else gain


cdef void find_endings(
    Endings* endings, Duel duel, int player, int card, int margin
) noexcept nogil:
    """Adds those that can follow `card`. With a win and a loss it stops, and takes a tie too."""
    margin += play_duel_card(&duel, &player, card)
    cdef Cards left = duel.hands[0] | duel.hands[1] | (bit(duel.led) if duel.led >= 0 else 0)
    cdef Cards cards = legal_answers(duel.hands[player], duel.led)
    endings.budget -= 1
    if not left or abs(margin) > points_of(duel.ranking, left) + LAST_TRICK:
        endings.found |= ending_of(margin)
        cards = 0
    if endings.budget < 0 or endings.found | CAN_TIE == ANY_ENDING:
        endings.found = ANY_ENDING
    while cards and endings.found != ANY_ENDING:
        find_endings(endings, duel, player, lowest_bit(cards), margin)
        cards &= cards - 1
