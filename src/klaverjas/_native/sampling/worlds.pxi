# The inner loop of determinization, for both games: draw worlds, judge every option in each, and
# keep the sums. A subclass of Worlds says how to draw and how to judge.
# Uses: cards, solver_state, values.

cdef enum:
    MAX_OPTIONS = 9
    MAX_POOL = 4096
    FACTS = 10    # what is measured of an option
    VALUE = 0     # the first of those facts; a subclass names the others
    PAIRED = 2    # so many of the first facts are also compared between options, world by world


cdef struct World:
    double place    # from 0 to 1, spread evenly over a batch; `draw` may pick the deal by it
    Cards hands[4]
    uint8_t styles[4]
    double trust    # importance weight for the reported means; options are compared without it


cdef struct Outcome:
    double facts[FACTS]


cdef struct Workspace:
    Solver solver
    uint64_t random
    World pool[MAX_POOL]
    double weights[MAX_POOL]


cdef struct Sums:
    double count
    double count_squares    # a world drawn n times counts n here and n * n there
    double total
    double squares


cdef inline void add_to(Sums* sums, double value, double times) noexcept nogil:
    sums.count += times
    sums.count_squares += times * times
    sums.total += times * value
    sums.squares += times * value * value


cdef void add_doubles(void* sums, const void* more, size_t size) noexcept:
    """For arrays of `Sums`, of `size` bytes."""
    cdef size_t index
    for index in range(size // sizeof(double)):
        (<double*>sums)[index] += (<const double*>more)[index]


cdef tuple mean_and_error(const Sums* sums, double surprise):
    """The error allows for one more world that is `surprise` away from the mean."""
    if not sums.count:
        raise ValueError("no world has been judged")
    cdef double mean = sums.total / sums.count
    cdef double variance = max(sums.squares / sums.count - mean * mean, 0)
    cdef double independent = sums.count * sums.count / sums.count_squares
    return mean, sqrt(variance / max(independent - 1, 1) + (surprise / independent) ** 2)


cdef int checked_option(int option) except -1:
    if not 0 <= option < MAX_OPTIONS:
        raise IndexError("no such option")
    return option


@cython.final
cdef class Tally:
    """Sums over worlds. Options are compared in the same worlds, which cancels most luck."""

    cdef readonly int64_t worlds
    cdef Sums facts[MAX_OPTIONS][FACTS]
    cdef Sums leads[PAIRED][MAX_OPTIONS][MAX_OPTIONS]

    cdef void record(
        self, const Outcome* outcomes, int options, int times, double trust
    ) noexcept nogil:
        cdef int option, other, fact
        self.worlds += times
        for option in range(MAX_OPTIONS):
            if not options >> option & 1:
                continue
            for other in range(FACTS):
                add_to(&self.facts[option][other], outcomes[option].facts[other], times * trust)
            for other in range(MAX_OPTIONS):
                for fact in range(PAIRED * (options >> other & 1)):
                    add_to(
                        &self.leads[fact][option][other],
                        outcomes[option].facts[fact] - outcomes[other].facts[fact],
                        times,
                    )

    def merge(self, Tally other not None):
        self.worlds += other.worlds
        add_doubles(self.facts, other.facts, sizeof(self.facts))
        add_doubles(self.leads, other.leads, sizeof(self.leads))

    def measured(self, int option, double surprise):
        """The mean of each fact, and the standard error of each."""
        cdef Sums* sums = self.facts[checked_option(option)]
        found = [mean_and_error(&sums[index], surprise) for index in range(FACTS)]
        return [mean for mean, _ in found], [error for _, error in found]

    def lead(self, int option, int other, double surprise, bint second_fact=False):
        """By how much `option` beats `other`, and the standard error."""
        option, other = checked_option(option), checked_option(other)
        return mean_and_error(&self.leads[<int>second_fact][option][other], surprise)


cdef class Worlds:
    """The deals that a player cannot tell apart. Any number of threads may `run` at once."""

    cdef readonly uint64_t deals
    cdef readonly list cards    # where the options are cards: those, in Python's numbering
    cdef int options[MAX_OPTIONS]
    cdef int option_count
    cdef int candidates     # drawn for each world that is judged; 0 when all weigh the same
    cdef int memory_bits

    cdef void offer_cards(self, const Ranking* ranking, int trump, Cards legal):
        cdef int card
        self.cards = []
        for card in range(31, -1, -1):
            if legal & bit(card):
                self.options[self.option_count] = card
                self.option_count += 1
                self.cards.append(card_out(ranking, trump, card))

    cdef double draw(self, World* world, uint64_t* random) noexcept nogil:
        """Draws uniformly, and returns the world's weight, which is above zero."""
        return 1

    cdef void judge(
        self, const World* world, int options, Outcome* outcomes, Workspace* space
    ) noexcept nogil:
        """Fills in the outcome, which starts as zeros, of each option with a bit in `options`."""

    cdef void fill_tally(
        self, Tally tally, Workspace* space, int count, int options, uint64_t deadline
    ) noexcept nogil:
        cdef Outcome outcomes[MAX_OPTIONS]
        cdef int pool = min(max(count, 32) * self.candidates, MAX_POOL) or count
        cdef int index, times, taken = 0
        cdef double total = 0, offset = random_fraction(&space.random)
        for index in range(pool):
            space.pool[index].trust = 1
            space.pool[index].place = (index + random_fraction(&space.random)) / pool
            total += self.draw(&space.pool[index], &space.random)
            space.weights[index] = total
            if index & 63 == 63 and monotonic_ns() > deadline:
                return
        # Systematic resampling: each candidate is taken in proportion to its weight.
        for index in range(pool):
            times = min(<int>(space.weights[index] / total * count + offset), count) - taken
            if not times:
                continue
            taken += times
            memset(outcomes, 0, sizeof(outcomes))
            self.judge(&space.pool[index], options, outcomes, space)
            if space.solver.out_of_time:
                return
            tally.record(outcomes, options, times, space.pool[index].trust)
            if monotonic_ns() > deadline:
                return

    def run(self, uint64_t seed, int count, int options, double seconds):
        """Judges `count` worlds, or as many as `seconds` allow."""
        if not 0 < count <= MAX_POOL or not 0 < options < 1 << self.option_count:
            raise ValueError("the number of worlds or the set of options is out of range")
        cdef Tally tally = Tally()
        cdef uint64_t deadline = NO_DEADLINE
        if seconds < 1e9:
            deadline = monotonic_ns() + <uint64_t>(max(seconds, 0) * 1e9)
        cdef Workspace* space = <Workspace*>malloc(sizeof(Workspace))
        if space == NULL or not open_solver(&space.solver, self.memory_bits, deadline):
            free(space)
            raise MemoryError
        with nogil:
            space.random = seed
            self.fill_tally(tally, space, count, options, deadline)
            free(space.solver.memory.entries)
            free(space)
        return tally
