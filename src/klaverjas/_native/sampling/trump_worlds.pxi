# The worlds behind the choice of trumps.
# Uses: bidding, card_worlds, cards, policy, rules, values, worlds.

@cython.final
cdef class TrumpWorlds(Worlds):
    """`choices` are suits to play, and -1 to pass. Without a policy, playouts are random."""

    cdef Policy policy
    cdef const Network* network
    cdef Position start
    cdef Cards hand
    cdef int choices[4]
    cdef int seat, offered, passes

    def __cinit__(
        self, Cards hand, list choices not None, int offered, int passes,
        bint amsterdam, bint honour_fours, Policy policy=None,
    ):
        if popcount(hand) != 8 or not 0 < len(choices) <= 4 or not 0 <= passes <= 4:
            raise ValueError("the hand, the choices or the passes are out of range")
        self.hand, self.offered, self.passes, self.seat = hand, offered & 3, passes, passes & 3
        self.policy = policy
        self.network = NULL if policy is None else &policy.network
        self.candidates = 4 if passes and policy is not None else 0
        self.option_count, self.memory_bits = len(choices), memory_bits(0)
        self.deals = 9_465_511_770    # 24! / (8! 8! 8!)
        for index, choice in enumerate(choices):
            self.choices[index] = min(choice, 3)
        start_position(&self.start, 0, 0, amsterdam, honour_fours)

    cdef double draw(self, World* world, uint64_t* random) noexcept nogil:
        world.hands[self.seat] = self.hand
        deal_rest(world.hands, self.seat, random)
        return chance_to_pass(world.hands, 0, self.offered, self.passes) if self.candidates else 1

    cdef void judge(
        self, const World* world, int options, Outcome* outcomes, Workspace* space
    ) noexcept nogil:
        cdef Position position
        cdef Contract contract
        cdef int option
        for option in range(self.option_count):
            if not options >> option & 1:
                continue
            contract = Contract(self.choices[option], self.seat)
            if contract.trump < 0:
                contract = finish_bidding(
                    world.hands, 0, self.offered, self.passes + 1, &space.random
                )
            position = self.start
            deal_contract(&position, world.hands, contract)
            while position.left:
                play_card(&position, playout_card(self.network, &position, &space.random))
            note_score(&outcomes[option], &position, self.seat, makers_score(&position))
            # After a pass, only a contract of our own side counts.
            outcomes[option].facts[NAT] *= contract.declarer & 1 == self.seat & 1
