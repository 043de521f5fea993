# The worlds behind the choice of trumps.
# Uses: bidding, cards, policy, position, rules, standing, values, worlds.

@cython.final
cdef class TrumpWorlds(Worlds):
    """`choices` are suits to play, and -1 to pass. Without a policy, playouts are random."""

    cdef Policy policy
    cdef const Network* network
    cdef Position start
    cdef Cards hand
    cdef Standing standing
    cdef int seat

    def __cinit__(
        self, Cards hand, list choices not None, int leader, tuple bidding not None,
        bint amsterdam, bint honour_fours, int signalling, tuple standing not None,
        Policy policy=None, bint for_coach=False,
    ):
        if popcount(hand) != 8 or not 0 < len(choices) <= 5:
            raise ValueError("the hand or the choices are out of range")
        start_position(&self.start, leader, amsterdam, honour_fours, signalling)
        self.start.bidding = bidding_from(bidding)
        self.standing = standing_from(standing, for_coach)
        self.hand, self.seat = hand, (self.start.bidding.first + self.start.bidding.passes) & 3
        self.policy = policy
        self.network = NULL if policy is None else policy.network
        self.candidates = 4 if self.start.bidding.passes and policy is not None else 0
        self.option_count, self.memory_bits = len(choices), memory_bits(0)
        self.deals = 9_465_511_770    # 24! / (8! 8! 8!)
        for index, choice in enumerate(choices):
            self.options[index] = min(choice, 3)

    cdef double draw(self, World* world, uint64_t* random) noexcept nogil:
        world.hands[self.seat] = self.hand
        deal_rest(world.hands, self.seat, random)
        return chance_of_passes(world.hands, &self.start.bidding) if self.candidates else 1

    cdef void judge(
        self, const World* world, int options, Outcome* outcomes, Workspace* space
    ) noexcept nogil:
        cdef Position position
        cdef int option, trump
        for option in range(self.option_count):
            if not options >> option & 1:
                continue
            position, trump = self.start, self.options[option]
            if trump < 0:
                position.bidding.passes = min(position.bidding.passes + 1, 4)
                trump = finish_bidding(world.hands, &position.bidding, &space.random)
            deal_contract(&position, world.hands, trump)
            while position.left:
                play_card(&position, playout_card(self.network, &position, &space.random))
            add_score(
                &outcomes[option], &self.standing, &position, self.seat, makers_score(&position), 1
            )
            # After a pass, only a contract of our own side counts.
            outcomes[option].facts[NAT] *= position.declarer & 1 == self.seat & 1
