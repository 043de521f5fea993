# The rules and the solver as Python sees them: cards and sets of cards in Python's numbering.
# Uses: cards, position, rules, signals, solver, solver_state, values.

def card_points(int card, int trump, bint ten_low=False):
    cdef const Ranking* ranking = &TEN_LOW if ten_low else &STANDARD
    return ranking.points[card_in(ranking, trump, card)]


def cards_beating(int card, int trump, bint ten_low=False):
    cdef const Ranking* ranking = &TEN_LOW if ten_low else &STANDARD
    return cards_out(ranking, trump, beaters(card_in(ranking, trump, card)))


def trick_roem(Cards cards, int trump, bint honour_fours):
    return roem_of(cards_in(&STANDARD, trump, cards), honour_fours) if cards else 0


@cython.final
cdef class Referee:
    """The public course of a deal. It knows no hands: callers check a card before `play`."""

    cdef Position start
    cdef Position position
    cdef uint8_t history[32]
    cdef int played
    cdef int trump

    def __cinit__(
        self, int trump, int leader, int declarer, bint amsterdam, bint honour_fours,
        int signalling=0, tuple bidding not None=(UNKNOWN, 0, 0, 0),
    ):
        self.trump = trump & 3
        start_position(&self.start, leader, amsterdam, honour_fours, signalling)
        self.start.declarer, self.start.bidding = declarer & 3, bidding_from(bidding)
        self.position = self.start

    def totals(self, int side):
        """Card points, roem and pit."""
        side &= 1
        pit = PIT * (self.position.tricks[side] == 8)
        return self.position.points[side], self.position.roem[side], pit

    def makers_score(self):
        return makers_score(&self.position)

    def lacks(self, int seat):
        return cards_out(&STANDARD, self.trump, self.position.lacks[seat & 3])

    def claims(self, int seat):
        """The cards that a seat has signalled to hold, as far as the play leaves that possible."""
        seat &= 3
        claimed = self.position.claims[seat] & self.position.left & ~self.position.lacks[seat]
        return cards_out(&STANDARD, self.trump, claimed)

    def signal(self, int card):
        """The kind of signal that `card` would give now, and the set of the card it is about."""
        cdef Signal signal = signal_of(&self.position, card_in(&STANDARD, self.trump, card))
        return signal.kind, cards_out(&STANDARD, self.trump, signal.about)

    def legal(self, Cards hand):
        hand = cards_in(&STANDARD, self.trump, hand)
        hand = legal_in(&self.position.trick, self.position.turn, self.position.amsterdam, hand)
        return cards_out(&STANDARD, self.trump, hand)

    def play(self, int card):
        card = card_in(&STANDARD, self.trump, card)
        if not self.position.left & bit(card):
            raise ValueError("that card has been played")
        self.history[self.played] = card
        self.played += 1
        play_card(&self.position, card)

    cdef int cards_held(self, int seat) noexcept:
        cdef int has_played = (self.position.turn - seat - 1) & 3 < self.position.trick.size
        return tricks_left(&self.position) - has_played

    cdef Position with_hands(self, hands):
        cdef Position position = self.position
        cdef Cards together = 0
        cdef int seat
        for seat in range(4):
            position.hands[seat] = cards_in(&STANDARD, self.trump, hands[seat])
            together |= position.hands[seat]
            if popcount(position.hands[seat]) != self.cards_held(seat):
                raise ValueError("a hand has the wrong size")
        if together != position.left:
            raise ValueError("the hands are not the cards that are left")
        return position

    def solve(self, hands, int objective):
        """The value of each legal card, and the number of tricks searched."""
        cdef Position position = self.with_hands(hands)
        cdef Cards legal = legal_cards(&position)
        cdef Guesses guesses = Guesses(0, 0)
        cdef Solver solver
        cdef int values[32]
        cdef int card
        if not open_solver(&solver, memory_bits(tricks_left(&position)), NO_DEADLINE):
            raise MemoryError
        with nogil:
            load_position(&solver, &position, objective)
            for card in range(31, -1, -1):
                if legal & bit(card):
                    values[card] = solved_value(&solver, &position, card, objective, &guesses)
            free(solver.memory.entries)
        return values_out(&STANDARD, self.trump, legal, values), solver.nodes
