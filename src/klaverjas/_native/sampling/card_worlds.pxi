# The worlds behind the choice of a klaverjas card.
# Uses: bidding, cards, hand_notes, policy, position, referee, rules, sampler, signals, solver,
# standing, styles, values, worlds.

cdef enum:
    CANDIDATES = 12      # drawn and weighed for each world that is judged
    OPEN_TRICKS = 2      # with so few tricks left, the solved value stands alone

# The solver assumes perfect information and the policy makes errors: the mean of their values
# chooses better than either.
cdef double SOLVED_SHARE = 0.5
# The policy is a prior that settles close calls: a bonus in points for a unit of log-odds, up to
# a limit.
cdef double POLICY_BONUS = 0.3
cdef double MOST_POLICY_BONUS = 1.5
# Sampling noise must not make the player give false signals: a human partner relies on them.
cdef double HABIT_WEIGHT = 2.5


@cython.final
cdef class CardWorlds(Worlds):
    """The options are the legal cards.

    Without a policy, playouts are random. Each playout is also solved from where
    `exact_tricks` tricks are left. A player's values have bonuses for the policy's choice and for
    signals; those `for_coach` are the plain score, or the plain chance to win the match.
    """

    cdef Policy policy
    cdef const Network* network
    cdef Sampler sampler
    cdef HandNotes notes
    cdef Position positions[33]    # before each card that was played, and now
    cdef uint8_t history[32]
    cdef double bonuses[32]        # by card: what it is worth apart from the playouts
    cdef Standing standing
    cdef int played, seat, trump, exact_tricks

    def __cinit__(
        self, Referee referee not None, int seat, Cards hand, Policy policy=None,
        bint weighted=False, int exact_tricks=0, tuple standing not None=(0, 0, 0, 0),
        bint for_coach=False,
    ):
        cdef int sizes[4]
        cdef int index
        self.seat, self.trump, self.played = seat & 3, referee.trump, referee.played
        self.policy = policy
        self.network = NULL if policy is None else policy.network
        self.candidates = CANDIDATES if weighted and policy is not None else 0
        self.exact_tricks, self.standing = exact_tricks, standing_from(standing, for_coach)
        self.replay(referee)
        cdef Position* now = &self.positions[self.played]
        hand = now.hands[self.seat] = cards_in(&STANDARD, self.trump, hand)
        for index in range(4):
            sizes[index] = referee.cards_held(index)
        if hand & ~now.left or popcount(hand) != sizes[self.seat]:
            raise ValueError("the hand does not fit the play so far")
        self.deals = prepare_sampler(&self.sampler, now, self.seat, sizes)
        if self.candidates and self.deals:
            open_notes(&self.notes, &self.sampler)
        self.memory_bits = memory_bits(min(tricks_left(now), exact_tricks))
        hand = legal_cards(now) if self.deals and now.turn == self.seat else 0
        if hand and policy is not None and tricks_left(now) > OPEN_TRICKS and not for_coach:
            self.note_bonuses(now, hand)
        self.offer_cards(&STANDARD, self.trump, hand)

    def __dealloc__(self):
        close_notes(&self.notes)

    cdef void note_bonuses(self, const Position* now, Cards legal) noexcept:
        cdef Ratings ratings
        cdef int best = rate_cards(self.network, now, legal, &ratings), index, card
        cdef double behind
        for index in range(ratings.count):
            card = ratings.cards[index]
            behind = (<double>ratings.scores[best] - ratings.scores[index]) / (UNIT * UNIT)
            self.bonuses[card] = HABIT_WEIGHT * habit_worth(now, card)
            self.bonuses[card] -= min(POLICY_BONUS * behind, MOST_POLICY_BONUS)

    cdef void replay(self, Referee referee) noexcept:
        cdef int index
        self.positions[0] = referee.start
        for index in range(self.played):
            self.history[index] = referee.history[index]
            self.positions[index + 1] = self.positions[index]
            play_card(&self.positions[index + 1], self.history[index])

    def sample(self, uint64_t seed):
        """The four hands of one world, its weight, and which seats play soundly in it."""
        cdef World world
        if not self.deals:
            raise ValueError("no deal fits the play so far")
        world.place = random_fraction(&seed)
        weight = self.draw(&world, &seed)
        hands = [cards_out(&STANDARD, self.trump, world.hands[seat]) for seat in range(4)]
        return hands, weight, [world.styles[seat] == SOUND for seat in range(4)]

    cdef double draw(self, World* world, uint64_t* random) noexcept nogil:
        world.hands[self.seat] = self.positions[self.played].hands[self.seat]
        cdef uint64_t number = min(<uint64_t>(world.place * self.deals), self.deals - 1)
        numbered_deal(&self.sampler, number, world.hands)
        memset(world.styles, SOUND, sizeof(world.styles))
        if not self.candidates:
            return 1
        return self.chance_of_bidding(world) * self.chance_of_play(world, random)

    cdef inline Cards dealt_to(self, int seat, const World* world) noexcept nogil:
        return world.hands[seat] | self.positions[self.played].shown[seat]

    cdef double chance_of_bidding(self, const World* world) noexcept nogil:
        cdef Cards dealt[4]
        cdef int seat
        for seat in range(4):
            dealt[seat] = cards_out(&STANDARD, self.trump, self.dealt_to(seat, world))
        return chance_of_calls(dealt, self.positions[0].bidding, self.trump)

    cdef void weigh_hand(self, int seat, const World* world, float* chances) noexcept nogil:
        """For each style, the chance that `seat` plays its cards so far from this hand."""
        cdef float* noted = note_on(&self.notes, seat, world.hands[seat])
        cdef Position position
        cdef int index
        if noted != NULL and read_note(noted, chances):
            return
        for index in range(STYLES):
            chances[index] = 1
        for index in range(self.played):
            if self.positions[index].turn == seat:
                position = self.positions[index]
                position.hands[seat] = self.dealt_to(seat, world) & position.left
                weigh_styles(self.network, &position, self.history[index], chances)
        if noted != NULL:
            write_note(noted, chances)

    cdef double chance_of_play(self, World* world, uint64_t* random) noexcept nogil:
        """Over every style that the players may have. Also draws those of the opponents."""
        cdef float chances[4][STYLES]
        cdef double pairs[STYLES * STYLES]
        cdef double partner = 0, opponents = 0, dice
        cdef int index, left = self.seat ^ 1, right = self.seat ^ 3
        for index in range(1, 4):
            self.weigh_hand(self.seat ^ index, world, chances[self.seat ^ index])
        for index in range(STYLES):
            partner += FOR_PARTNER[index] * chances[self.seat ^ 2][index]
        for index in range(STYLES * STYLES):
            opponents += (
                pair_chance(FOR_CHOOSING, index // STYLES, index % STYLES)
                * chances[left][index // STYLES] * chances[right][index % STYLES]
            )
            pairs[index] = opponents
        index, dice = 0, random_fraction(random) * opponents
        while index < STYLES * STYLES - 1 and dice >= pairs[index]:
            index += 1
        world.styles[left], world.styles[right] = index // STYLES, index % STYLES
        world.trust = (
            pair_chance(FOR_REPORTING, world.styles[left], world.styles[right])
            / pair_chance(FOR_CHOOSING, world.styles[left], world.styles[right])
        )
        return partner * opponents

    cdef void judge(
        self, const World* world, int options, Outcome* outcomes, Workspace* space
    ) noexcept nogil:
        cdef Position position = self.positions[self.played]
        cdef int option
        cdef uint64_t luck = next_random(&space.random)
        memcpy(position.styles, world.styles, sizeof(world.styles))
        memcpy(position.hands, world.hands, sizeof(world.hands))
        if self.solved_share(&position):
            load_position(&space.solver, &position, SCORE)
        for option in range(self.option_count):
            if options >> option & 1:
                self.try_card(position, self.options[option], luck, &outcomes[option], space)

    cdef double solved_share(self, const Position* position) noexcept nogil:
        """The solver stands for opponents who make no mistakes."""
        if not self.exact_tricks:
            return 0
        if tricks_left(&self.positions[self.played]) <= OPEN_TRICKS:
            return 1
        if position.styles[self.seat ^ 1] != SOUND or position.styles[self.seat ^ 3] != SOUND:
            return 0
        return SOLVED_SHARE

    cdef void try_card(
        self, Position position, int card, uint64_t luck, Outcome* outcome, Workspace* space
    ) noexcept nogil:
        cdef int side = self.seat & 1, score
        cdef int ours = position.roem[side], theirs = position.roem[side ^ 1]
        cdef double share = self.solved_share(&position)
        outcome.facts[VALUE] = self.bonuses[card]
        play_card(&position, card)
        cdef Position to_solve = position
        while position.trick.size:
            play_next(self.network, &position, luck)
        outcome.facts[TAKES_TRICK] = position.turn & 1 == side
        outcome.facts[ROEM_WON] = position.roem[side] > ours
        outcome.facts[ROEM_LOST] = position.roem[side ^ 1] > theirs
        outcome.facts[ROEM_GIVEN] = position.roem[side ^ 1] - theirs
        ours = total_of(&position, side)
        while position.left:
            if tricks_left(&to_solve) > self.exact_tricks:
                to_solve = position
            play_next(self.network, &position, luck)
        outcome.facts[TAKEN_LATER] = total_of(&position, side) - ours
        outcome.facts[MAKES_PIT] = position.tricks[side] == 8
        add_score(outcome, &self.standing, &position, self.seat, makers_score(&position), 1 - share)
        if not share:
            return
        # The playout is a good first guess.
        cdef Guesses guesses = Guesses(makers_lead(&position), position.roem[0] + position.roem[1])
        score = position_value(&space.solver, to_solve, SCORE, &guesses)
        add_score(outcome, &self.standing, &position, self.seat, score, share)
