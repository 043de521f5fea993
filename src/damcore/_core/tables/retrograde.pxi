# The tables with distances: retrograde analysis of two armies, with either to move. An army is the
# men and kings of one side. Materials that can follow must be known.
#
# `entries` is ordered by the placement of the army to move and `unrefuted` by that of the other.
# Taking back a move leaves the army to move where it is, so one row of `entries` only ever
# changes one row of `unrefuted`: that stays in the cache, and threads never write the same byte.
#
# Uses: _movegen, endgames, pages, placements, scores.

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memchr, memset

from damcore._core.position cimport (
    BLACK,
    CROWNING_ROW,
    SMALL_BOARD,
    WHITE,
    Bitboard,
    Position,
    empty_squares,
    king_targets,
    pack_move,
    successor,
)
from native_platform cimport lowest_bit, popcount

cdef enum:
    MISSING_SUCCESSOR = 1000  # in place of an entry


cdef struct Placement:
    Bitboard pieces[2]  # as White, and as Black
    Bitboard kings[2]

cdef struct Army:
    uint64_t count
    Placement* placements
    # Of the positions with this army to move:
    uint8_t* entries
    uint8_t* unrefuted  # moves not yet known to lose; 0 once nothing can change


cdef int list_placements(Placement* placement, int switches, int men, int kings) except -1:
    cdef const Numbering* of_men = numbering_of(switches, False)
    cdef const Numbering* of_kings = numbering_of(switches, True)
    cdef uint64_t men_sets = of_men.sets[men], king_sets = of_kings.sets[kings], i
    cdef Bitboard* sets = <Bitboard*>malloc((men_sets + king_sets) * sizeof(Bitboard))
    cdef int side
    if sets == NULL:
        raise MemoryError()
    for side in range(2):
        list_sets(of_men, men, side, sets)
        list_sets(of_kings, kings, side, sets + men_sets)
        for i in range(men_sets * king_sets):
            placement[i].kings[side] = sets[men_sets + i % king_sets]
            placement[i].pieces[side] = sets[i // king_sets] | placement[i].kings[side]
    free(sets)
    return 0


cdef inline int best_crowning(
    Prober* prober, const Position* position, int* count
) noexcept nogil:
    """The best score of the moves that lead out of this material, and how many there are."""
    cdef Bitboard row = CROWNING_ROW[position.switches & SMALL_BOARD][WHITE], targets
    cdef int best = -WIN, step, target, score
    cdef Position after
    count[0] = 0
    for step in range(5, 7):
        targets = (position.own & ~position.kings) >> step & row & empty_squares(position)
        while targets:
            target = lowest_bit(targets)
            targets &= targets - 1
            after = successor(position, pack_move(target + step, target, 0))
            score = table_score(prober, &after)
            best = max(best, score if score == NOT_IN_TABLES else one_ply_earlier(score))
            count[0] += 1
    return best


@cython.final
cdef class Retrograde:
    """Call `start`, then `spread` for each entry in turn, then `finish`, each for both sides.

    A step is split into `parts`, which may run on as many threads at once.
    """

    cdef Army armies[2]
    cdef int piece_count
    cdef int switches
    cdef Endgames known
    cdef uint8_t[::1] memory
    cdef readonly int sides  # 1 if the armies are alike
    cdef readonly uint64_t size

    def __cinit__(self, Endgames known not None, material, allocate):
        """`allocate(size)` gives zeroed memory."""
        cdef int side
        counts = set_counts(known.switches, material)
        self.size = counts[0] * counts[1] * counts[2] * counts[3]
        self.sides = 1 if material[:2] == material[2:] else 2
        self.piece_count = sum(material)
        self.switches = known.switches
        self.known = known
        self.memory = allocate(2 * self.sides * self.size)
        if <uint64_t>self.memory.shape[0] < 2 * self.sides * self.size:
            raise MemoryError()
        for side in range(2):
            men, kings = material[2 * side], material[2 * side + 1]
            self.armies[side].count = counts[2 * side] * counts[2 * side + 1]
            self.armies[side].entries = &self.memory[2 * (side % self.sides) * self.size]
            self.armies[side].unrefuted = self.armies[side].entries + self.size
            self.armies[side].placements = <Placement*>malloc(
                self.armies[side].count * sizeof(Placement)
            )
            if self.armies[side].placements == NULL:
                raise MemoryError()
            list_placements(self.armies[side].placements, self.switches, men, kings)

    def __dealloc__(self):
        free(self.armies[0].placements)
        free(self.armies[1].placements)

    def start(self, int side, int part, int parts):
        """Enter what follows from other tables. Returns the highest entry written."""
        cdef const Army* mover = self.army(side, part, parts)
        cdef const Army* other = &self.armies[1 - side]
        # The smaller army changes fastest, so that both orders of the table stay in the cache.
        cdef bint by_mover = mover.count > other.count
        cdef uint64_t slow = max(mover.count, other.count), fast = min(mover.count, other.count)
        cdef uint64_t i, j
        cdef int highest = 0
        cdef LentCache lent = self.known.lend_cache()
        with nogil:
            for i in range(slow * part // parts, slow * (part + 1) // parts):
                for j in range(fast):
                    highest = max(highest, self.start_position(
                        &lent.prober, mover, other, i if by_mover else j, j if by_mover else i
                    ))
        self.known.spare_caches.append(lent)
        return self.checked(highest)

    def spread(self, int side, int part, int parts, int entry):
        """Pass this entry on to the positions a move earlier. Returns the highest entry written."""
        cdef const Army* mover = self.army(side, part, parts)
        cdef const Army* other = &self.armies[1 - side]
        cdef const uint8_t* at = mover.entries + mover.count * part // parts * other.count
        cdef const uint8_t* end = mover.entries + mover.count * (part + 1) // parts * other.count
        cdef uint64_t index
        cdef int highest = 0
        if not 0 < entry < ANY_ENTRY:
            raise ValueError("the entry is out of range")
        cdef LentCache lent = self.known.lend_cache()
        with nogil:
            while at < end:
                if at[0] != entry:
                    at = <const uint8_t*>memchr(at, entry, end - at)
                    if at == NULL:
                        break
                index = at - mover.entries
                highest = max(highest, self.take_back_moves(
                    &lent.prober, other, mover, index % other.count, index // other.count, entry
                ))
                at += 1
        self.known.spare_caches.append(lent)
        return self.checked(highest)

    def finish(self, int side, int part, int parts):
        """Counts the positions by entry, and leaves only the entries that need storing."""
        cdef const Army* mover = self.army(side, part, parts)
        cdef const Army* other = &self.armies[1 - side]
        cdef uint64_t counts[CODES]
        cdef uint64_t i, j
        cdef uint8_t* entry
        cdef Position position
        memset(counts, 0, sizeof(counts))
        with nogil:
            for i in range(mover.count * part // parts, mover.count * (part + 1) // parts):
                for j in range(other.count):
                    entry = mover.entries + i * other.count + j
                    if entry[0] == ANY_ENTRY:
                        continue
                    counts[entry[0]] += 1
                    position = self.position_at(mover, other, i, j)
                    entry[0] = ANY_ENTRY if has_capture(&position) else entry[0]
        return [counts[i] for i in range(<uint64_t>ANY_ENTRY)]

    def entries(self, int side):
        cdef uint64_t first = self.army(side, 0, 1).entries - &self.memory[0]
        return self.memory[first : first + self.size]

    cdef const Army* army(self, int side, int part, int parts) except NULL:
        if not (0 <= side < self.sides and 0 <= part < parts):
            raise ValueError("the side or the part is out of range")
        return &self.armies[side]

    cdef int checked(self, int highest) except -1:
        if highest == MISSING_SUCCESSOR:
            raise ValueError("a table that this one builds on is missing")
        if highest >= ANY_ENTRY:
            raise OverflowError("a win is too long for a table")
        return highest

    cdef inline int entry_of(self, int score) noexcept nogil:
        if score == NOT_IN_TABLES:
            return MISSING_SUCCESSOR
        return plies_to_end(score) + 1 if score else 0

    cdef inline Position position_at(
        self, const Army* mover, const Army* other, uint64_t own, uint64_t opp
    ) noexcept nogil:
        cdef const Placement* white = mover.placements + own
        cdef const Placement* black = other.placements + opp
        return Position(
            white.pieces[WHITE], black.pieces[BLACK], white.kings[WHITE] | black.kings[BLACK],
            WHITE, self.switches, 0,
        )

    cdef inline int start_position(
        self, Prober* prober, const Army* mover, const Army* other, uint64_t own, uint64_t opp
    ) noexcept nogil:
        cdef Position position = self.position_at(mover, other, own, opp)
        cdef int score, crownings, moves = 0, entry
        if popcount(position.own | position.opp) < self.piece_count:
            mover.entries[own * other.count + opp] = ANY_ENTRY
            return 0
        if has_capture(&position):
            score = best_table_move(prober, &position, NULL)
        else:
            score = best_crowning(prober, &position, &crownings)
            moves = count_quiet_moves(&position, AS_ANY_GAME) - crownings
        # A win by crowning stands until a quicker one is found; a loss waits for the other moves.
        entry = self.entry_of(score) if score > 0 or not moves else 0
        mover.entries[own * other.count + opp] = <uint8_t>entry
        mover.unrefuted[opp * mover.count + own] = moves + 1 if moves and score >= 0 else moves
        return entry

    cdef inline int take_back_moves(
        self, Prober* prober, const Army* mover, const Army* other,
        uint64_t own, uint64_t opp, int entry,
    ) noexcept nogil:
        """`mover` has just moved to the placement `own`, and left `other` with this entry."""
        cdef Position position = self.position_at(mover, other, own, opp)
        cdef Bitboard kings = position.own & position.kings, men = position.own ^ kings
        cdef Bitboard empty = empty_squares(&position)
        cdef Bitboard rest = position.own, piece, origins, moved
        cdef const Numbering* of_men = numbering_of(self.switches, False)
        cdef const Numbering* of_kings = numbering_of(self.switches, True)
        cdef uint64_t king_sets = of_kings.sets[popcount(kings)], earlier
        cdef uint64_t king_rank = rank_of(of_kings, kings, WHITE)
        cdef uint8_t* unrefuted = mover.unrefuted + opp * mover.count
        cdef int highest = 0
        while rest:
            piece = rest & (0 - rest)
            rest ^= piece
            if piece & kings:
                origins = king_targets(lowest_bit(piece), self.switches, empty)
            else:
                origins = (piece << 5 | piece << 6) & empty
            while origins:
                moved = piece | origins & (0 - origins)
                origins &= origins - 1
                if piece & kings:
                    earlier = own - king_rank + rank_of(of_kings, kings ^ moved, WHITE)
                else:
                    earlier = rank_of(of_men, men ^ moved, WHITE) * king_sets + king_rank
                if unrefuted[earlier] > 1 and not entry & 1:
                    unrefuted[earlier] -= 1
                elif unrefuted[earlier]:
                    unrefuted[earlier] = 0
                    highest = max(
                        highest, self.decide(prober, mover, other, earlier, opp, entry + 1)
                    )
        return highest

    cdef inline int decide(
        self, Prober* prober, const Army* mover, const Army* other,
        uint64_t own, uint64_t opp, int entry,
    ) noexcept nogil:
        """A position has its first winning move, or has lost its last move within this material."""
        cdef uint8_t* stored = mover.entries + own * other.count + opp
        cdef Position position
        cdef int crownings
        if entry & 1:
            position = self.position_at(mover, other, own, opp)
            entry = max(
                entry, self.entry_of(best_crowning(prober, &position, &crownings))
            )
        if not stored[0] or entry < stored[0]:
            stored[0] = <uint8_t>entry
        return entry
