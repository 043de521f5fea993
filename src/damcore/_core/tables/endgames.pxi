# Reading the endgame tables (docs/endgames.md). Results are scores that count from the position.
#
# Uses: _movegen, pages, placements, scores.

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport calloc, free

from damcore._core.movelist cimport MoveList, close_list, open_list
from damcore._core.position cimport Bitboard, PackedMove, Position, successor
from damcore._core.state cimport checked_position
from native_platform cimport popcount

cdef enum:
    # The distance of a result from a table that stores none. No true distance is this long.
    FAR = 500
    SMALL_CACHE = 4 << 20  # bytes, for probes outside a search
    OPENED_SLOTS = 64

TABLE_LIMITS = {
    "pieces": MAX_TABLE_PIECES, "far": FAR, "codes": CODES,
    "page_blocks": PAGE_BLOCKS, "block_bits": MAX_BLOCK_BITS,
}
cdef uint64_t tables_made = 0


cdef struct Shelf:
    int most_pieces
    # By the men and kings of the side to move, then of the other; NULL if missing.
    EndgameTable* tables[MAX_TABLE_PIECES][MAX_TABLE_PIECES][MAX_TABLE_PIECES][MAX_TABLE_PIECES]

cdef struct Prober:
    # For one thread at a time.
    const Shelf* shelf
    PageCache cache
    # The serials of the reserved tables that this thread has seen opened.
    uint64_t opened[OPENED_SLOTS]


cdef inline int score_of_entry(int entry) noexcept nogil:
    if entry == 0:
        return 0
    return entry - 1 - WIN if entry & 1 else WIN - entry + 1


cdef inline int one_ply_earlier(int score) noexcept nogil:
    return -score + (score > 0) - (score < 0)


cdef bint open_reserved(Prober* prober, const EndgameTable* table) noexcept with gil:
    """Each thread comes here before it reads the table, so the GIL orders that after `add`."""
    if table.read_page == NULL:
        try:
            (<object>table.open_table)()
        except Exception:  # such as a warning that the user has made an error
            pass
    if table.read_page != NULL:
        prober.opened[table.serial % OPENED_SLOTS] = table.serial
    return table.read_page != NULL


cdef int quiet_table_score(Prober* prober, const Position* position, bint may_load) noexcept nogil:
    """For at most MAX_TABLE_PIECES pieces, some of each side, and no capture."""
    cdef Bitboard kings = position.own & position.kings, men = position.own ^ kings
    cdef Bitboard other_kings = position.opp & position.kings
    cdef Bitboard other_men = position.opp ^ other_kings
    cdef const EndgameTable* table = prober.shelf.tables[
        popcount(men)][popcount(kings)][popcount(other_men)][popcount(other_kings)]
    cdef const Numbering* of_men = numbering_of(position.switches, False)
    cdef const Numbering* of_kings = numbering_of(position.switches, True)
    if table == NULL:
        return NOT_IN_TABLES
    if table.open_table != NULL and prober.opened[table.serial % OPENED_SLOTS] != table.serial:
        if not open_reserved(prober, table):
            return NOT_IN_TABLES
    return stored_score(
        &prober.cache, table,
        table.strides[0] * rank_of(of_men, men, position.side)
        + table.strides[1] * rank_of(of_kings, kings, position.side)
        + table.strides[2] * rank_of(of_men, other_men, position.side ^ 1)
        + table.strides[3] * rank_of(of_kings, other_kings, position.side ^ 1),
        may_load,
    )


cdef int table_score(Prober* prober, const Position* position) noexcept nogil:
    """For any position. Captures are not stored, but played out."""
    cdef bint captures = has_capture(position)
    if not captures and not has_quiet_move(position):
        return -WIN
    if not position.opp:
        return WIN - 1
    if popcount(position.own | position.opp) > MAX_TABLE_PIECES:
        return NOT_IN_TABLES
    if captures:
        return best_table_move(prober, position, NULL)
    return quiet_table_score(prober, position, True)


cdef int best_table_move(
    Prober* prober, const Position* position, PackedMove* best_move
) noexcept nogil:
    """The score of a position by its successors; `best_move` may be NULL."""
    cdef MoveList moves
    cdef Position after
    cdef int best = -WIN, score, i
    open_list(&moves)
    generate_moves(position, &moves)
    for i in range(moves.count):
        after = successor(position, moves.moves[i])
        score = table_score(prober, &after)
        score = score if score == NOT_IN_TABLES else one_ply_earlier(score)
        if score > best:
            best = score
            if best_move != NULL:
                best_move[0] = moves.moves[i]
    close_list(&moves)
    return best


@cython.final
cdef class Endgames:
    """The tables of one variant. They are only ever added, so that searches may share them."""

    cdef Shelf shelf
    cdef int switches
    cdef list readers  # keeps them alive
    cdef list spare_caches

    def __cinit__(self, int switches):
        self.switches = switches
        self.readers, self.spare_caches = [], []

    def __dealloc__(self):
        cdef EndgameTable** tables = <EndgameTable**>self.shelf.tables
        cdef size_t i
        for i in range(sizeof(self.shelf.tables) // sizeof(EndgameTable*)):
            free(tables[i])

    def reserve(self, material, open_table not None):
        """A table that costs nothing until a probe needs it. Then `open_table` must `add` it."""
        self.readers.append(open_table)
        cdef EndgameTable* table = self.place_of(material)
        if table.read_page == NULL and table.open_table == NULL:
            table.open_table = <void*>open_table

    def add(self, material, strides, bint distances, int block_bits, codes, read_page):
        """`codes` lists (entry, length of the run). A table that is already there stays."""
        cdef int code, entry, length, score
        cdef EndgameTable table
        if not 0 <= block_bits <= MAX_BLOCK_BITS or not 0 < len(codes) <= CODES:
            raise ValueError("its blocks or its codes are out of range")
        table.strides = strides
        for code in range(CODES):
            table.lengths[code], table.scores[code] = 1 << MAX_BLOCK_BITS, NOT_IN_TABLES
        for code, (entry, length) in enumerate(codes):
            if not (0 <= entry < CODES and 0 < length <= 1 << MAX_BLOCK_BITS):
                raise ValueError("a code is out of range")
            score = score_of_entry(entry)
            if score and not distances:
                score = WIN - FAR if score > 0 else FAR - WIN
            table.lengths[code], table.scores[code] = length, score
        self.readers.append(read_page)
        cdef EndgameTable* kept = self.place_of(material)
        if kept.read_page == NULL:
            kept.strides, kept.block_bits, kept.has_distances = table.strides, block_bits, distances
            kept.lengths, kept.scores = table.lengths, table.scores
            kept.read_page = <void*>read_page

    cdef EndgameTable* place_of(self, material) except NULL:
        """A new one is blank."""
        global tables_made
        cdef int men, kings, other_men, other_kings
        require_material(material)
        men, kings, other_men, other_kings = material
        cdef EndgameTable* table = self.shelf.tables[men][kings][other_men][other_kings]
        if table == NULL:
            table = <EndgameTable*>calloc(1, sizeof(EndgameTable))
            if table == NULL:
                raise MemoryError()
            tables_made += 1
            table.serial = tables_made
            self.shelf.tables[men][kings][other_men][other_kings] = table
        self.shelf.most_pieces = max(self.shelf.most_pieces, men + kings + other_men + other_kings)
        return table

    def score(self, tuple state):
        """None if a table that the position needs is missing or damaged."""
        cdef Position position = checked_position(self.switches, state)
        cdef LentCache lent = self.lend_cache()
        cdef int score = table_score(&lent.prober, &position)
        self.spare_caches.append(lent)
        return None if score == NOT_IN_TABLES else score

    cdef LentCache lend_cache(self):
        """Reading a page lets other threads run, so each takes a cache of its own."""
        cdef LentCache lent = self.spare_caches.pop() if self.spare_caches else LentCache()
        lent.prober.shelf = &self.shelf
        return lent


@cython.final
@cython.internal
cdef class LentCache:
    cdef Prober prober

    def __cinit__(self):
        open_cache(&self.prober.cache, SMALL_CACHE)

    def __dealloc__(self):
        close_cache(&self.prober.cache)
