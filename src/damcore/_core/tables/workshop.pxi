# The Python face of the builder: owns the planes, and checks everything that comes in.
#
# Here a material lists the sizes of the four groups, the rover included.
#
# Uses: jumps, placements, planes, slices.

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free, malloc

from damcore._core.position cimport LAST_BIT, WHITE, Bitboard, bit
from native_platform cimport atomic_store, lowest_bit, popcount


cdef Bitboard squares_between(
    const Numbering* numbering, uint64_t start, uint64_t stop
) noexcept nogil:
    cdef Bitboard squares = 0
    cdef uint64_t square
    for square in range(start, min(stop, <uint64_t>numbering.squares)):
        squares |= bit(numbering.bits[square])
    return squares


cdef void list_entries(
    Shop* shop, const Layout* layout, const Word* words, int turn,
    uint64_t start, uint64_t stop, uint8_t* out, uint64_t* counts,
) noexcept nogil:
    """Where the rover's group has several pieces, its lowest stands for it and changes fastest."""
    cdef int rover = layout.rover, size = popcount(layout.sets[rover][0]) + 1, entry
    cdef const Numbering* numbering = shop.numberings[rover]
    cdef uint64_t row_length = numbering.sets[size], inner = layout.strides[rover]
    cdef uint64_t rows = layout.strides[0] * layout.counts[0] // layout.counts[rover]
    cdef uint64_t row, rank, index, first
    cdef Bitboard lowest_square = bit(numbering.bits[0]), squares, quiet, others, chosen
    cdef Bitboard by_entry[WON_ENTRY + 1]
    cdef Base base
    for row in range(start // row_length, min(rows, (stop - 1) // row_length + 1)):
        for rank in range(layout.counts[rover]):
            index = (row // inner * layout.counts[rover] + rank) * inner + row % inner
            others = layout.sets[rover][rank]
            # The rank of the set, less what its lowest piece adds.
            first = row * row_length + rank_of(numbering, others | lowest_square, WHITE)
            if others & lowest_square or first + numbering.squares <= start or first >= stop:
                continue
            if not base_at(layout, index, &base):
                continue
            squares = rover_squares(shop, &base, rover) & (others & (0 - others)) - 1
            if first < start or first + numbering.squares > stop:
                squares &= squares_between(numbering, start - min(start, first), stop - first)
            quiet = ~must_capture_on(shop, &base, turn, rover)
            by_entry[LOST_ENTRY], by_entry[WON_ENTRY] = words[index].lost, words[index].won
            by_entry[0] = ~(words[index].lost | words[index].won)
            for entry in range(WON_ENTRY + 1):
                counts[entry] += popcount(squares & by_entry[entry])
                chosen = squares & by_entry[entry] & quiet
                while chosen:
                    out[first + numbering.rank_part[1][lowest_bit(chosen)] - start] = entry
                    chosen &= chosen - 1


@cython.final
cdef class Workshop:
    """The planes of finished tables, in which captures end."""

    cdef Shop* shop
    cdef dict planes

    def __cinit__(self, int switches):
        cdef int group
        self.shop, self.planes = <Shop*>calloc(1, sizeof(Shop)), {}
        if self.shop == NULL:
            raise MemoryError()
        self.shop.switches = switches
        for group in range(GROUPS):
            self.shop.numberings[group] = numbering_of(switches, group >= KINGS)

    def __dealloc__(self):
        free(self.shop)

    def stop(self):
        """From any thread: end a slice that takes long. What it leaves is of no use."""
        atomic_store(&self.shop.stop, 1)

    def keep(self, Bases bases not None, int turn, bint is_kept):
        """Take in a plane once it is filled, or let go of it. No other thread may be at work."""
        cdef Plane* plane = &self.shop.planes[turn & 1][bases.layout.rover][bases.sizes]
        plane.words = bases.words_of(turn) if is_kept else NULL
        plane.strides = bases.layout.strides
        self.planes[turn, bases.layout.rover, bases.sizes] = bases.memory if is_kept else None


@cython.final
cdef class Unpacked:
    """A finished table, from `decode_page`. `strides` are by group."""

    cdef Stored stored
    cdef const uint8_t[::1] packed
    cdef tuple material

    def __cinit__(self, Workshop workshop not None, material, strides, packed):
        self.packed, self.material = packed, tuple(material)
        self.stored.packed, self.stored.strides = &self.packed[0], strides
        counts = group_counts(workshop, material)
        if sum([(n - 1) * s for n, s in zip(counts, strides)]) >= 4 * self.packed.shape[0]:
            raise ValueError("the table is too short for its material")


cdef list group_counts(Workshop workshop, material):
    if len(material) != GROUPS or not all([0 <= size < MAX_TABLE_PIECES for size in material]):
        raise ValueError("no table holds this material")
    return [workshop.shop.numberings[group].sets[size] for group, size in enumerate(material)]


@cython.final
cdef class Bases:
    """The words of one material, for the sides to move in `turns`.

    Methods that take a range may run on several threads at once, on ranges that do not overlap.
    """

    cdef Workshop workshop
    cdef Layout layout
    cdef int sizes
    cdef tuple material
    cdef uint8_t[::1] memory
    cdef readonly uint64_t count
    cdef readonly uint64_t slice_size

    def __cinit__(self, Workshop workshop not None, material, int rover, turns, allocate):
        """`allocate(size)` gives zeroed memory."""
        cdef int group
        require_material([material[group] for group in (0, 2, 1, 3)])
        if not 0 <= rover < GROUPS or not material[rover]:
            raise ValueError("there is no such rover")
        sizes = [size - (place == rover) for place, size in enumerate(material)]
        self.workshop, self.material, self.count = workshop, tuple(material), 1
        self.layout.rover, self.layout.counts = rover, group_counts(workshop, sizes)
        for group in range(GROUPS - 1, -1, -1):
            self.layout.strides[group] = self.count
            self.count *= self.layout.counts[group]
            self.sizes += sizes[group] * int(MAX_TABLE_PIECES) ** int(GROUPS - 1 - group)
            self.layout.sets[group] = <Bitboard*>calloc(self.layout.counts[group], sizeof(Bitboard))
            if self.layout.sets[group] == NULL:
                raise MemoryError()
            list_sets(
                workshop.shop.numberings[group], sizes[group], group & 1, self.layout.sets[group]
            )
        self.slice_size = self.layout.strides[1]
        self.memory = allocate(len(turns) * self.count * sizeof(Word))
        if <uint64_t>self.memory.shape[0] < len(turns) * self.count * sizeof(Word):
            raise MemoryError()
        for place, turn in enumerate(turns):
            self.layout.words[turn & 1] = <Word*>&self.memory[0] + <uint64_t>place * self.count

    def __dealloc__(self):
        cdef int group
        for group in range(GROUPS):
            free(self.layout.sets[group])

    def fill(self, Unpacked table not None, int turn, uint64_t start, uint64_t stop):
        """From the finished table of this material."""
        cdef Word* words = self.words_of(turn)
        cdef Shop* shop = self.workshop.shop
        cdef int rover = self.layout.rover
        cdef Base base
        cdef uint64_t i
        self.require(table, self.material)
        with nogil:
            for i in range(start, min(stop, self.count)):
                if base_at(&self.layout, i, &base):
                    words[i] = finished_word(
                        shop, &table.stored, &base, turn, rover, rover_squares(shop, &base, rover)
                    )
        self.check()

    def crown(self, Unpacked table not None, int turn, uint64_t start, uint64_t stop):
        """Before solving. `table` has what a crowning by `turn` leads to."""
        cdef uint64_t i
        self.words_of(turn)
        self.require(table, tuple([
            size + (group == turn | KINGS) - (group == turn)
            for group, size in enumerate(self.material)
        ]))
        with nogil:
            for i in range(start, min(stop, self.count)):
                enter_crownings(self.workshop.shop, &self.layout, &table.stored, turn, i)
        self.check()

    def rows_to_go(self, int side):
        """By the rank of a side's men in the base: the steps they have left, plus a constant."""
        cdef Bitboard men
        cdef int square
        totals = [0] * <Py_ssize_t>self.layout.counts[side & 1]
        for rank in range(len(totals)):
            men = self.layout.sets[side & 1][rank]
            while men:
                square = LAST_BIT - lowest_bit(men) if side & 1 else lowest_bit(men)
                totals[rank] += (square - square // 11) // 5
                men &= men - 1
        return totals

    def solve(self, const uint64_t[::1] slices not None):
        """By number. Those that a move of a man leads to must be solved."""
        cdef Slice part
        cdef Base base
        cdef Py_ssize_t i
        cdef int turn
        cdef uint8_t* scratch = <uint8_t*>malloc(2 * self.slice_size * (sizeof(Undecided) + 1))
        if scratch == NULL:
            raise MemoryError()
        try:
            part.shop, part.layout, part.size = self.workshop.shop, &self.layout, self.slice_size
            for turn in range(2):
                self.words_of(turn)
                part.undecided[turn] = <Undecided*>scratch + turn * part.size
                part.stale[turn] = scratch + (2 * sizeof(Undecided) + turn) * part.size
            with nogil:
                for i in range(slices.shape[0]):
                    part.start = slices[i] * part.size
                    if slices[i] < self.count // part.size:
                        base_at(&self.layout, part.start, &base)
                        if not base.groups[0] & base.groups[1]:
                            solve_slice(&part)
        finally:
            free(scratch)
        self.check()

    def entries(self, int turn, uint64_t start, uint64_t stop):
        """That range of the table, and how many of its positions are drawn, lost and won.

        The table's index has the groups in their order, but that of the rover, White's, last.
        """
        cdef uint64_t counts[WON_ENTRY + 1]
        cdef Word* words = self.words_of(turn)
        if self.layout.rover & 1 != WHITE or not start < stop:
            raise ValueError("the rover or the range is out of place")
        found = bytearray([ANY_ENTRY]) * (stop - start)
        cdef uint8_t* out = found
        counts[:] = [0, 0, 0]
        with nogil:
            list_entries(self.workshop.shop, &self.layout, words, turn, start, stop, out, counts)
        return found, counts

    cdef Word* words_of(self, int turn) except NULL:
        if not 0 <= turn <= 1 or self.layout.words[turn] == NULL:
            raise ValueError("there are no words for this side")
        return self.layout.words[turn]

    cdef int require(self, Unpacked table, tuple material) except -1:
        if table.material != material:
            raise ValueError("this is the table of other pieces")
        return 0

    cdef int check(self) except -1:
        if self.workshop.shop.lacks_plane:
            raise RuntimeError("a capture leads to a table that is not in memory")
        return 0
