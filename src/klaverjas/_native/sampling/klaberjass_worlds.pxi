# The worlds behind the choice of a Klaberjass card: the hands that the opponent may hold.
# Uses: cards, klaberjass_endings, klaberjass_solver, table, worlds.

cdef enum:
    WINS = 1
    TIES, MARGIN, WINS_TRICK

cdef enum:
    MOST_HOLDINGS = 70    # of one size: four cards out of eight
    CARDS_TO_TRY = 200    # for the endings of one world
    CARDS_TO_PROVE = 100_000

# A card's value is its result in game points; a point of margin only breaks ties. For a coach it
# must stay below the last digit that is shown.
cdef double MARGIN_WORTH = 1e-4
cdef double COACH_MARGIN_WORTH = 1e-9


@cython.final
cdef class KlaberjassWorlds(Worlds):
    """The options are the legal cards.

    `holdings` lists, for each suit, what the opponent may still hold in it, each with whether it
    bears out their announcement; at least one suit must. They hold `size` cards, and `margin` is
    our lead so far. Neither player sees the other's cards, so a round does not end on its solved
    margin: `gain` is what we add to that on average, and `spread` the scale of the doubt.
    """

    cdef Duel duel
    cdef int trump, margin, size
    cdef bint exact
    cdef double gain, spread, margin_worth
    cdef uint8_t holdings[4][9][2][MOST_HOLDINGS]    # [suit][cards][bears out]
    cdef int counts[4][9][2]
    cdef uint64_t ways[5][10][2]          # [suit][cards to place][borne out already]

    def __cinit__(
        self, int trump, bint ten_low, Cards hand, int led, int margin, list holdings not None,
        int size, bint exact, double gain=0, double spread=1, bint for_coach=False,
    ):
        self.duel = duel_from(trump, ten_low, hand, 0, led)
        if not 0 <= size <= 9:
            raise ValueError("a hand has up to nine cards")
        self.trump, self.margin, self.exact = trump, margin, exact
        self.gain, self.spread = gain, spread
        self.margin_worth = COACH_MARGIN_WORTH if for_coach else MARGIN_WORTH
        self.size, self.memory_bits = size, DUEL_MEMORY_BITS
        self.store_holdings(holdings, hand | (bit(led & 31) if led >= 0 else 0))
        self.deals = self.count_ways()
        is_to_play = self.deals and size == popcount(hand) - (led >= 0)
        hand = legal_answers(self.duel.hands[0], self.duel.led) if is_to_play else 0
        self.offer_cards(self.duel.ranking, trump, hand)

    cdef void store_holdings(self, list holdings, Cards taken):
        cdef uint8_t holding
        cdef int suit, size, bears_out, count
        if len(holdings) != 4:
            raise ValueError("there are four suits")
        for suit in range(4):
            for holding, flag in holdings[suit]:
                size, bears_out = SUIT_SIZE[holding], bool(flag)
                count = self.counts[suit][size][bears_out]
                if holding & holding_of(taken, 8 * suit) or count == MOST_HOLDINGS:
                    raise ValueError("the opponent cannot hold these cards")
                self.holdings[suit][size][bears_out][count] = holding
                self.counts[suit][size][bears_out] += 1

    cdef uint64_t count_ways(self) noexcept:
        cdef int suit, room, borne, size, bears_out
        self.ways[4][0][1] = 1
        for suit in range(3, -1, -1):
            for room in range(10):
                for borne in range(2):
                    for size in range(min(room, 8) + 1):
                        for bears_out in range(2):
                            self.ways[suit][room][borne] += (
                                self.counts[suit][size][bears_out]
                                * self.ways[suit + 1][room - size][borne | bears_out]
                            )
        return self.ways[0][self.size][0]

    cdef Cards numbered_hand(self, uint64_t number) noexcept nogil:
        cdef int suit, room = self.size, borne = 0, kind, size = 0, bears_out = 0
        cdef uint64_t rest = 1
        cdef Cards hand = 0
        for suit in range(4):
            for kind in range(2 * min(room, 8) + 2):
                size, bears_out = kind >> 1, kind & 1
                rest = self.ways[suit + 1][room - size][borne | bears_out]
                if number < rest * self.counts[suit][size][bears_out]:
                    break
                number -= rest * self.counts[suit][size][bears_out]
            hand |= <Cards>self.holdings[suit][size][bears_out][number // rest] << 8 * suit
            number, room, borne = number % rest, room - size, borne | bears_out
        return hand

    def hand_number(self, uint64_t number):
        """Each possible hand has one number below `deals`."""
        if number >= self.deals:
            raise IndexError("no such hand")
        return self.numbered_hand(number)

    def endings(self, int option):
        """Whether the round can be won, tied and lost after this option. A no is proved."""
        cdef Endings endings = Endings(0, CARDS_TO_PROVE)
        cdef Duel duel = self.duel
        cdef uint64_t number = 0
        if not 0 <= option < self.option_count:
            raise IndexError("no such option")
        while number < self.deals and endings.found != ANY_ENDING:
            duel.hands[1] = cards_in(duel.ranking, self.trump, self.numbered_hand(number))
            find_endings(&endings, duel, 0, self.options[option], self.margin)
            number += 1
        return tuple([endings.found & ending != 0 for ending in (CAN_WIN, CAN_TIE, CAN_LOSE)])

    cdef void note_chances(
        self, const Duel* duel, int card, int margin, double* facts
    ) noexcept nogil:
        """From the solved margin. Whatever is played, the margin stays odd or even."""
        cdef Endings endings = Endings(ending_of(margin), CARDS_TO_TRY)
        cdef double expected = margin + self.gain, tie_width = 1 - (margin & 1)
        cdef double win = 1 / (1 + exp(min((tie_width - expected) / self.spread, 30)))
        cdef double loss = 1 / (1 + exp(min((tie_width + expected) / self.spread, 30)))
        cdef double tie = max(1 - win - loss, 1e-12) * tie_width
        find_endings(&endings, duel[0], 0, card, self.margin)
        win *= endings.found & CAN_WIN != 0
        tie *= endings.found & CAN_TIE != 0
        loss *= endings.found & CAN_LOSE != 0
        facts[WINS], facts[TIES] = win / (win + tie + loss), tie / (win + tie + loss)

    cdef double draw(self, World* world, uint64_t* random) noexcept nogil:
        cdef Cards hand = self.numbered_hand(next_random(random) % self.deals)
        world.hands[1] = cards_in(self.duel.ranking, self.trump, hand)
        return 1

    cdef void judge(
        self, const World* world, int options, Outcome* outcomes, Workspace* space
    ) noexcept nogil:
        cdef Duel duel = self.duel
        cdef int option, card, rest = 0, margin
        cdef double* facts
        duel.hands[1] = world.hands[1]
        forget(&space.solver.memory)
        for option in range(self.option_count):
            if not options >> option & 1:
                continue
            card, facts = self.options[option], outcomes[option].facts
            if self.exact:
                rest = duel_margin(&space.solver, &duel, card, rest)
                margin = self.margin + rest
                self.note_chances(&duel, card, margin, facts)
            else:
                margin = self.margin + random_margin(duel, card, &space.random)
                facts[WINS], facts[TIES] = margin > 0, margin == 0
            facts[VALUE] = 2 * facts[WINS] + facts[TIES] - 1 + self.margin_worth * margin
            facts[MARGIN] = margin
            if duel.led < 0:
                facts[WINS_TRICK] = not legal_answers(duel.hands[1], card) & beaters(card)
            else:
                facts[WINS_TRICK] = beaters(duel.led) & bit(card) != 0


cdef int random_margin(Duel duel, int card, uint64_t* random) noexcept nogil:
    cdef int player = 0, margin = play_duel_card(&duel, &player, card)
    while duel.hands[player]:
        card = random_card(random, legal_answers(duel.hands[player], duel.led))
        margin += play_duel_card(&duel, &player, card)
    return margin
