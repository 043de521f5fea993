# The worlds behind the choice of a klaverjas card.
# Uses: bidding, cards, policy, referee, rules, sampler, solver, styles, values, worlds.

cdef enum:
    NAT = 1
    TAKES_TRICK, ROEM_WON, ROEM_LOST, MAKES_PIT

cdef enum:
    UNKNOWN_BIDDING = -2
    FORCED_BIDDING = -1

cdef enum:
    CANDIDATES = 8       # drawn and weighed for each world that is judged
    OPEN_TRICKS = 2      # with so few tricks left, the solved value stands alone

# The solver lets everyone see through the cards, and the policy overlooks things: the mean of
# their values chooses better than either.
cdef double SOLVED_SHARE = 0.5


cdef void note_score(Outcome* outcome, const Position* end, int seat, int score) noexcept nogil:
    outcome.facts[VALUE] = for_seat(end, seat, score)
    outcome.facts[NAT] = score < 0
    outcome.facts[MAKES_PIT] = end.tricks[seat & 1] == 8


@cython.final
cdef class CardWorlds(Worlds):
    """The options are the legal cards, in the order of `cards`.

    Without a policy, playouts are random. Each playout is also solved from where
    `exact_tricks` tricks are left.
    `offered` is the suit that was turned, FORCED_BIDDING or UNKNOWN_BIDDING.
    """

    cdef readonly list cards
    cdef Policy policy
    cdef const Network* network
    cdef Sampler sampler
    cdef Position positions[33]    # before each card that was played, and now
    cdef uint8_t history[32]
    cdef Cards shown[4]            # the cards that each seat has played
    cdef int options[8]
    cdef int played, seat, trump, exact_tricks, offered, passes

    def __cinit__(
        self, Referee referee not None, int seat, Cards hand, Policy policy=None,
        bint weighted=False, int exact_tricks=0, int offered=UNKNOWN_BIDDING, int passes=0,
    ):
        cdef int sizes[4]
        cdef int index
        self.seat, self.trump, self.played = seat & 3, referee.trump, referee.played
        self.policy = policy
        self.network = NULL if policy is None else &policy.network
        self.candidates = CANDIDATES if weighted and policy is not None else 0
        self.exact_tricks, self.offered, self.passes = exact_tricks, min(offered, 3), min(passes, 4)
        self.replay(referee)
        cdef Position* now = &self.positions[self.played]
        hand = now.hands[self.seat] = cards_in(&STANDARD, self.trump, hand)
        for index in range(4):
            sizes[index] = referee.cards_held(index)
        if hand & ~now.left or popcount(hand) != sizes[self.seat]:
            raise ValueError("the hand does not fit the play so far")
        self.deals = prepare_sampler(&self.sampler, now, self.seat, sizes)
        self.memory_bits = memory_bits(min(tricks_left(now), exact_tricks))
        self.cards = []
        hand = legal_cards(now) if self.deals and now.turn == self.seat else 0
        for index in range(31, -1, -1):
            if hand & bit(index):
                self.options[self.option_count] = index
                self.option_count += 1
                self.cards.append(card_out(&STANDARD, self.trump, index))

    cdef void replay(self, Referee referee) noexcept:
        cdef int index
        self.positions[0] = referee.start
        for index in range(self.played):
            self.history[index] = referee.history[index]
            self.shown[self.positions[index].turn] |= bit(self.history[index])
            self.positions[index + 1] = self.positions[index]
            play_card(&self.positions[index + 1], self.history[index])

    def sample(self, uint64_t seed):
        """The four hands of one world, and its weight."""
        cdef World world
        if not self.deals:
            raise ValueError("no deal fits the play so far")
        weight = self.draw(&world, &seed)
        return [cards_out(&STANDARD, self.trump, world.hands[seat]) for seat in range(4)], weight

    cdef double draw(self, World* world, uint64_t* random) noexcept nogil:
        world.hands[self.seat] = self.positions[self.played].hands[self.seat]
        numbered_deal(&self.sampler, next_random(random) % self.deals, world.hands)
        memset(world.styles, SOUND, sizeof(world.styles))
        if not self.candidates:
            return 1
        return self.chance_of_bidding(world) * self.chance_of_play(world, random)

    cdef double chance_of_bidding(self, const World* world) noexcept nogil:
        cdef Cards dealt[4]
        cdef int seat, leader = self.positions[0].turn, declarer = self.positions[0].declarer
        for seat in range(4):
            dealt[seat] = cards_out(&STANDARD, self.trump, world.hands[seat] | self.shown[seat])
        if self.offered == FORCED_BIDDING:
            return chance_to_name(dealt[declarer], self.trump, -1)
        if self.offered >= 0 and self.passes == 4:
            return (
                chance_to_pass(dealt, leader, self.offered, 4)
                * chance_to_name(dealt[declarer], self.trump, self.offered)
            )
        cdef double taken = chance_to_take(dealt[declarer], self.trump)
        if self.offered == UNKNOWN_BIDDING and declarer == leader:
            return taken + chance_to_name(dealt[declarer], self.trump, -1)
        return taken * chance_to_pass(dealt, leader, self.trump, (declarer - leader) & 3)

    cdef double chance_of_play(self, World* world, uint64_t* random) noexcept nogil:
        """Over every style that the players may have. Also draws those of the opponents."""
        cdef double chances[4][STYLES]
        cdef double chance = 1, total, dice
        cdef Position position
        cdef int index, seat
        for seat in range(4):
            memcpy(chances[seat], STYLE_CHANCES[(seat ^ self.seat) & 1], sizeof(chances[seat]))
        for index in range(self.played):
            seat = self.positions[index].turn
            if seat != self.seat:
                position = self.positions[index]
                position.hands[seat] = (world.hands[seat] | self.shown[seat]) & position.left
                weigh_styles(self.network, &position, self.history[index], chances[seat])
        for seat in range(4):
            total = chances[seat][SOUND] + chances[seat][NOVICE] + chances[seat][ERRATIC]
            chance *= total
            if (seat ^ self.seat) & 1:
                dice = random_fraction(random) * total - chances[seat][SOUND]
                world.styles[seat] = (dice >= 0) + (dice >= chances[seat][NOVICE])
        return chance

    cdef void judge(
        self, const World* world, int options, Outcome* outcomes, Workspace* space
    ) noexcept nogil:
        cdef Position position = self.positions[self.played]
        cdef Players players
        cdef int option
        players.network, players.random = self.network, next_random(&space.random)
        memcpy(players.styles, world.styles, sizeof(world.styles))
        memcpy(position.hands, world.hands, sizeof(world.hands))
        if self.solved_share(&players):
            load_position(&space.solver, &position, SCORE)
        for option in range(self.option_count):
            if options >> option & 1:
                self.try_card(position, self.options[option], players, &outcomes[option], space)

    cdef double solved_share(self, const Players* players) noexcept nogil:
        """The solver stands for opponents who make no mistakes."""
        if not self.exact_tricks:
            return 0
        if tricks_left(&self.positions[self.played]) <= OPEN_TRICKS:
            return 1
        if players.styles[self.seat ^ 1] != SOUND or players.styles[self.seat ^ 3] != SOUND:
            return 0
        return SOLVED_SHARE

    cdef void try_card(
        self, Position position, int card, Players players, Outcome* outcome, Workspace* space
    ) noexcept nogil:
        cdef int side = self.seat & 1, score
        cdef int ours = position.roem[side], theirs = position.roem[side ^ 1]
        cdef double share = self.solved_share(&players)
        play_card(&position, card)
        cdef Position to_solve = position
        while position.trick.size:
            play_next(&position, &players)
        outcome.facts[TAKES_TRICK] = position.turn & 1 == side
        outcome.facts[ROEM_WON] = position.roem[side] > ours
        outcome.facts[ROEM_LOST] = position.roem[side ^ 1] > theirs
        while position.left:
            if tricks_left(&to_solve) > self.exact_tricks:
                to_solve = position
            play_next(&position, &players)
        note_score(outcome, &position, self.seat, makers_score(&position))
        if not share:
            return
        # The playout is a good first guess.
        cdef Guesses guesses = Guesses(makers_lead(&position), position.roem[0] + position.roem[1])
        score = position_value(&space.solver, to_solve, SCORE, &guesses)
        blend(&outcome.facts[VALUE], for_seat(&position, self.seat, score), share)
        blend(&outcome.facts[NAT], score < 0, share)


cdef inline void blend(double* value, double other, double share) noexcept nogil:
    value[0] += share * (other - value[0])
