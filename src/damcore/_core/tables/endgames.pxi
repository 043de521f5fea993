# Reading the endgame tables (docs/endgames.md). Results are scores that count from the position.
#
# Uses: _movegen, placements, scores.

cimport cython
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free

from damcore._core.movelist cimport MoveList, close_list, open_list
from damcore._core.position cimport NO_SWITCHES, Bitboard, PackedMove, Position, successor
from damcore._core.state cimport checked_position
from native_platform cimport popcount

cdef enum:
    NOT_IN_TABLES = UNBOUNDED
    # The distance of a result from a table that stores none. No true distance is this long.
    FAR = 500
    CODES = 256
    OFFSET_BYTES = 4
    MAX_BLOCK = 1 << 15

TABLE_LIMITS = {"pieces": MAX_TABLE_PIECES, "far": FAR, "codes": CODES}


cdef struct EndgameTable:
    # Each block of entries is a string of codes, and a code is a run of equal results.
    const uint8_t* offsets  # where in `runs` each block starts; little-endian, not aligned
    const uint8_t* runs
    uint64_t run_count
    int block_bits
    uint16_t lengths[CODES]
    int16_t scores[CODES]

cdef struct Shelf:
    int most_pieces
    # By the men and kings of the side to move, then of the other; NULL if missing.
    EndgameTable* tables[MAX_TABLE_PIECES][MAX_TABLE_PIECES][MAX_TABLE_PIECES][MAX_TABLE_PIECES]


cdef inline int score_of_entry(int entry) noexcept nogil:
    """An entry is 0 for a draw, or else one more than the plies to the end."""
    if entry == 0:
        return 0
    return entry - 1 - WIN if entry & 1 else WIN - entry + 1


cdef inline int one_ply_earlier(int score) noexcept nogil:
    return -score + (score > 0) - (score < 0)


cdef inline int stored_score(const EndgameTable* table, uint64_t index) noexcept nogil:
    cdef const uint8_t* offset = table.offsets + OFFSET_BYTES * (index >> table.block_bits)
    cdef uint64_t at = offset[0] | offset[1] << 8 | offset[2] << 16 | <uint64_t>offset[3] << 24
    cdef int rest = index & ((1 << table.block_bits) - 1)
    while at < table.run_count:
        rest -= table.lengths[table.runs[at]]
        if rest < 0:
            return table.scores[table.runs[at]]
        at += 1
    return NOT_IN_TABLES


cdef int quiet_table_score(const Shelf* shelf, const Position* position) noexcept nogil:
    """For at most MAX_TABLE_PIECES pieces, some of each side, and no capture."""
    cdef Bitboard kings = position.own & position.kings, men = position.own ^ kings
    cdef Bitboard other_kings = position.opp & position.kings
    cdef Bitboard other_men = position.opp ^ other_kings
    cdef const EndgameTable* table = (
        shelf.tables[popcount(men)][popcount(kings)][popcount(other_men)][popcount(other_kings)]
    )
    if table == NULL:
        return NOT_IN_TABLES
    return stored_score(
        table,
        placement_of(men, kings, position.side)
        * count_placements(popcount(other_men), popcount(other_kings))
        + placement_of(other_men, other_kings, position.side ^ 1),
    )


cdef int table_score(const Shelf* shelf, const Position* position) noexcept nogil:
    """For any position of dammen. Captures are not stored, but played out."""
    cdef bint captures = has_capture(position)
    if not captures and not has_quiet_move(position):
        return -WIN
    if not position.opp:
        return WIN - 1
    if popcount(position.own | position.opp) > MAX_TABLE_PIECES:
        return NOT_IN_TABLES
    if captures:
        return best_table_move(shelf, position, NULL)
    return quiet_table_score(shelf, position)


cdef int best_table_move(
    const Shelf* shelf, const Position* position, PackedMove* best_move
) noexcept nogil:
    """The score of a position by its successors; `best_move` may be NULL."""
    cdef MoveList moves
    cdef Position after
    cdef int best = -WIN, score, i
    open_list(&moves)
    generate_moves(position, &moves)
    for i in range(moves.count):
        after = successor(position, moves.moves[i])
        score = table_score(shelf, &after)
        score = score if score == NOT_IN_TABLES else one_ply_earlier(score)
        if score > best:
            best = score
            if best_move != NULL:
                best_move[0] = moves.moves[i]
    close_list(&moves)
    return best


@cython.final
cdef class Endgames:
    """A set of tables. They are only ever added, so any number of searches may share them."""

    cdef Shelf shelf
    cdef list payloads  # views that keep the memory of the tables mapped

    def __cinit__(self):
        self.payloads = []

    def __dealloc__(self):
        cdef EndgameTable** tables = <EndgameTable**>self.shelf.tables
        cdef size_t i
        for i in range(sizeof(self.shelf.tables) // sizeof(EndgameTable*)):
            free(tables[i])

    def add(self, material, bint distances, int block_bits, codes, const uint8_t[::1] payload):
        """`codes` lists (entry, length of the run). A table that is already there stays."""
        cdef int men, kings, other_men, other_kings, code, entry, length, score
        cdef EndgameTable table
        men, kings, other_men, other_kings = material
        entries = table_entries(men, kings, other_men, other_kings)
        if not 0 <= block_bits <= 15 or not 0 < len(codes) <= CODES:
            raise ValueError("its blocks or its codes are out of range")
        cdef Py_ssize_t offset_bytes = OFFSET_BYTES * (((entries - 1) >> block_bits) + 1)
        if payload is None or payload.shape[0] <= offset_bytes:
            raise ValueError("it is too short for its material")
        table.offsets = &payload[0]
        table.runs = &payload[offset_bytes]
        table.run_count = payload.shape[0] - offset_bytes
        table.block_bits = block_bits
        for code in range(CODES):
            table.lengths[code], table.scores[code] = MAX_BLOCK, NOT_IN_TABLES
        for code, (entry, length) in enumerate(codes):
            if not (0 <= entry < CODES and 0 < length <= MAX_BLOCK):
                raise ValueError("a code is out of range")
            score = score_of_entry(entry)
            if score and not distances:
                score = WIN - FAR if score > 0 else FAR - WIN
            table.lengths[code], table.scores[code] = length, score
        if self.shelf.tables[men][kings][other_men][other_kings] != NULL:
            return
        cdef EndgameTable* kept = <EndgameTable*>calloc(1, sizeof(EndgameTable))
        if kept == NULL:
            raise MemoryError()
        kept[0] = table
        self.payloads.append(payload)
        self.shelf.tables[men][kings][other_men][other_kings] = kept
        self.shelf.most_pieces = max(self.shelf.most_pieces, men + kings + other_men + other_kings)

    def score(self, tuple state):
        """Of a position of dammen; None if a table that it needs is missing."""
        cdef Position position = checked_position(NO_SWITCHES, state)
        cdef int score = table_score(&self.shelf, &position)
        return None if score == NOT_IN_TABLES else score
