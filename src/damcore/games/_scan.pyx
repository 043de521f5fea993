"""Main lines at one byte a move, and the search through blocks of them.

A line is stored data, so the codes below never change:

    0 to 215    a move along one diagonal that takes at most one piece, which needs no move
                generator: 4 * the bit where it ends + the direction from which it comes
    216 to 253  any other move, by its rank among the legal ones in the order of PackedMove
    254         the rank goes on in the next byte, from 38 higher
    255         a set-up: the four numbers of a State, of 8 bytes each, the lowest byte first

A block has a Head for each of its games, their lines one after another, and a Bloom filter of
each game's positions. The filter has 16 parts of one word a game; a search reads only one part.

Any bytes are safe to give: a line ends where it stops making sense.
"""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free, PyMem_Realloc
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from damcore._movegen cimport generate_moves
from damcore._core.movelist cimport MoveList, close_list, open_list
from damcore._core.position cimport (
    Bitboard,
    PackedMove,
    Position,
    bit,
    empty_squares,
    first_obstacle,
    pack_move,
    successor,
    target_of,
)
from damcore._core.state cimport checked_position, is_position
from native_platform cimport likely, lowest_bit, popcount

from damcore._text.fen import read_fen
from damcore.variants import VARIANTS
from damcore_support.catalogue import _

cdef enum:
    FIRST_RANK = 216
    MORE = 254
    SET_UP = 255
    RANKS = MORE - FIRST_RANK
    STATE_BYTES = 32
    PARTS = 16
    MAX_VARIANTS = 16
    OUTCOMES = 4  # White won, a draw, Black won, unknown
    END = 0  # in place of a move; so is
    NEW_POSITION = 1 << 6 | 1  # which no move is: it would stay on its square and take nothing

SIEVE_PARTS = PARTS

cdef int[4] STEPS = [-6, -5, 5, 6]
cdef int VARIANT_COUNT = len(VARIANTS)
cdef Position STARTS[MAX_VARIANTS]

for index, game in enumerate(VARIANTS.values()):
    STARTS[index] = checked_position(game._switches, read_fen(game.start_fen, game)[0])


cdef struct Head:
    int32_t number
    uint32_t date  # YYYYMMDD, with zeros for what is unknown
    uint32_t players[2]  # the numbers of the names, by colour
    uint32_t event
    uint32_t end  # of its line among the lines
    uint8_t variant
    uint8_t kind
    uint8_t outcome
    uint8_t has_set_up  # after its start


cdef struct Replay:
    const uint8_t* at
    const uint8_t* end
    Position position


cdef PackedMove flying_move(const Position* position, int target, int step) noexcept nogil:
    cdef Bitboard empty = empty_squares(position)
    cdef Bitboard jumped = first_obstacle(target, step, empty) & position.opp
    cdef Bitboard origin = first_obstacle(target, step, empty | jumped) & position.own
    return pack_move(lowest_bit(origin), target, jumped) if origin else END


cdef inline PackedMove straight_move(const Position* position, int code) noexcept nogil:
    cdef int target = code >> 2, step = STEPS[code & 3]
    cdef Bitboard jumped = bit(target + step & 63) & position.opp
    cdef int origin = target + step * (1 + (jumped != 0)) & 63
    if likely(position.own & bit(origin) != 0):
        return pack_move(origin, target, jumped)
    return flying_move(position, target, step)


cdef void generate_in_order(const Position* position, MoveList* moves) noexcept nogil:
    """The generator is free to change its own order."""
    cdef int i, at
    cdef PackedMove move
    generate_moves(position, moves)
    for i in range(1, moves.count):
        move, at = moves.moves[i], i
        while at and moves.moves[at - 1] > move:
            moves.moves[at] = moves.moves[at - 1]
            at -= 1
        moves.moves[at] = move


cdef PackedMove read_set_up(Replay* replay) noexcept nogil:
    cdef uint64_t[4] state = [0, 0, 0, 0]
    cdef int i
    if replay.end - replay.at < STATE_BYTES:
        return END
    for i in range(STATE_BYTES):
        state[i // 8] |= <uint64_t>replay.at[i] << 8 * (i % 8)
    replay.at += STATE_BYTES
    replay.position.side, replay.position.runs = state[3] & 1, state[3] >> 1
    replay.position.own, replay.position.opp = state[state[3] & 1], state[~state[3] & 1]
    replay.position.kings = state[2]
    return NEW_POSITION


cdef PackedMove read_ranked(Replay* replay, int code, MoveList* moves) noexcept nogil:
    cdef Py_ssize_t rank = 0
    while code == MORE and replay.at < replay.end:
        code, rank = replay.at[0], rank + RANKS
        replay.at += 1
    # Straight moves and set-ups go unchecked, so damage may have made nonsense of the position.
    if not (FIRST_RANK <= code < MORE and is_position(&replay.position)):
        return END
    rank += code - FIRST_RANK
    generate_in_order(&replay.position, moves)
    return moves.moves[rank] if rank < moves.count else END


cdef inline PackedMove advance(Replay* replay, MoveList* moves) noexcept nogil:
    """Plays the next move and returns it; or END, or NEW_POSITION after a set-up."""
    if replay.at == replay.end:
        return END
    cdef int code = replay.at[0]
    cdef PackedMove move
    replay.at += 1
    if likely(code < FIRST_RANK):
        move = straight_move(&replay.position, code)
    elif code == SET_UP:
        return read_set_up(replay)
    else:
        move = read_ranked(replay, code, moves)
    replay.position = successor(&replay.position, move)
    return move


cdef inline Replay replay_of(int variant, const uint8_t* line, size_t length) noexcept nogil:
    cdef Replay replay = Replay(line, line + length, STARTS[variant])
    if length and line[0] == SET_UP:
        replay.at += 1
        if read_set_up(&replay) == END:
            replay.at = replay.end
    return replay


cdef int check_variant(int variant) except -1:
    if not 0 <= variant < VARIANT_COUNT:
        raise ValueError(_("the stored move is of an unknown variant"))
    return 0


cdef int finish(MoveList* moves) except -1:
    close_list(moves)
    if moves.out_of_memory:
        raise MemoryError()
    return 0


def pack_line(int variant, list steps not None):
    """Of packed moves, and a State for each set-up. Raises ValueError if a move is not legal."""
    check_variant(variant)
    cdef Position position = STARTS[variant]
    cdef MoveList moves
    cdef PackedMove move
    cdef int rank, code
    cdef bytearray line = bytearray()
    open_list(&moves)
    try:
        for step in steps:
            if isinstance(step, tuple):
                position = checked_position(position.switches, step)
                line.append(SET_UP)
                for number in step:
                    line.extend(number.to_bytes(8, "little"))
                continue
            move = step
            generate_in_order(&position, &moves)
            for rank in range(moves.count):
                if moves.moves[rank] == move:
                    break
            else:
                raise ValueError(_("the stored move is not legal in its position"))
            for code in range(4 * target_of(move), 4 * target_of(move) + 4):
                if straight_move(&position, code) == move:
                    line.append(code)
                    break
            else:
                line.extend([MORE] * (rank // RANKS) + [FIRST_RANK + rank % RANKS])
            position = successor(&position, move)
    finally:
        finish(&moves)
    return bytes(line)


def moves_of(int variant, bytes line not None):
    """The packed moves, which are not checked."""
    check_variant(variant)
    cdef Replay replay = replay_of(variant, line, len(line))
    cdef MoveList moves
    played = []
    open_list(&moves)
    try:
        while (move := advance(&replay, &moves)) != END:
            played.append(move)
    finally:
        finish(&moves)
    return [move for move in played if move != NEW_POSITION]


cdef inline uint64_t sieve_key(const Position* position) noexcept nogil:
    """Not the engine's key, which is free to change. The runs of kings are left out."""
    cdef uint64_t key = (position.own + position.side) * 0x9E3779B97F4A7C15ULL
    key = (key ^ key >> 32 ^ position.opp) * 0xBF58476D1CE4E5B9ULL
    key = (key ^ key >> 32 ^ position.kings) * 0x94D049BB133111EBULL
    return key >> 36


cdef inline uint64_t sieve_bits(uint64_t key) noexcept nogil:
    return bit(key >> 4 & 63) | bit(key >> 10 & 63) | bit(key >> 16 & 63) | bit(key >> 22 & 63)


def build_block(list rows not None):
    """The heads, the lines and the parts of the filter, for rows of the `entries` table."""
    cdef Py_ssize_t count = len(rows), at, part
    cdef bytearray heads = bytearray(count * sizeof(Head)), lines = bytearray()
    cdef bytearray sieve = bytearray(PARTS * count * 8)
    cdef uint64_t* words = <uint64_t*><char*>sieve
    cdef Head* head = <Head*><char*>heads
    cdef uint64_t key
    cdef PackedMove move
    cdef Replay replay
    cdef MoveList moves
    cdef bytes line
    open_list(&moves)
    try:
        for at in range(count):
            (
                head.number, head.date, head.players[0], head.players[1], head.event,
                head.variant, head.kind, head.outcome, line,
            ) = rows[at]
            check_variant(head.variant)
            lines.extend(line)
            head.end = len(lines)
            replay, move = replay_of(head.variant, line, len(line)), NEW_POSITION
            while move != END:
                key = sieve_key(&replay.position)
                words[key % PARTS * count + at] |= sieve_bits(key)
                move = advance(&replay, &moves)
                head.has_set_up |= move == NEW_POSITION
            head += 1
    finally:
        finish(&moves)
    parts = [(<char*>sieve)[8 * count * part : 8 * count * (part + 1)] for part in range(PARTS)]
    return bytes(heads), bytes(lines), parts


def games_in(Py_ssize_t size_of_heads):
    return size_of_heads // sizeof(Head)


cdef struct Goal:
    Bitboard squares  # those that matter
    Bitboard pieces[2]  # by colour
    Bitboard kings
    int sides  # a bit for each side that may be to move
    int counts[2]
    uint64_t key


cdef struct Hit:
    uint64_t order  # the date, and then the number
    int ply
    int goal


cdef struct Names:
    const uint8_t* texts  # by number, a bit for each text that the name has
    size_t count


cdef inline int texts_in(Names names, uint32_t name) noexcept nogil:
    return names.texts[name] if name < names.count else 0


cdef inline bint is_among(Names names, uint32_t name) noexcept nogil:
    return names.texts == NULL or texts_in(names, name)


cdef inline bint is_reached(const Goal* goal, const Position* position) noexcept nogil:
    return not goal.squares & (
        position.own ^ goal.pieces[position.side]
        | position.opp ^ goal.pieces[position.side ^ 1]
        | position.kings ^ goal.kings
    ) and goal.sides >> position.side & 1


cdef inline bint is_within_reach(const Goal* goal, const Position* position) noexcept nogil:
    """Only the number of pieces tells: a man can go back, by capturing."""
    return (
        popcount(position.own) >= goal.counts[position.side]
        and popcount(position.opp) >= goal.counts[position.side ^ 1]
    )


@cython.final
cdef class Scan:
    """One search. It counts the games that match, and keeps the `keep` latest. Not for two threads.

    `kinds` has a bit for each kind that is wanted. `outcomes` has a byte for each colour of the
    player and variant, with a bit for each outcome. `players` and `events` say by number which
    will do. `words` are bits that a game's names must have between them, and the bits of each
    player and each event. A game must reach one of the one or two `goals`, if any; `replies` are
    the packed moves to count in each.
    """

    cdef readonly Py_ssize_t count
    cdef uint32_t kinds, since, until
    cdef uint8_t outcomes[2][MAX_VARIANTS]
    cdef Names players, events, words_of_players, words_of_events
    cdef int all_words
    cdef object owned  # the bytes of those
    cdef Goal goals[2]
    cdef int goal_count
    cdef bint is_pattern
    cdef Py_ssize_t reply_count  # of each goal
    cdef PackedMove* replies
    cdef uint64_t* tally  # by goal, reply and outcome
    cdef Hit* heap  # the earliest first
    cdef Py_ssize_t kept, keep

    def __cinit__(
        self,
        *,
        uint32_t kinds,
        bytes outcomes not None,
        uint32_t since,
        uint32_t until,
        bytes players,
        bytes events,
        tuple words not None,
        goals,
        bint is_pattern,
        replies,
        Py_ssize_t keep,
    ):
        cdef Py_ssize_t i
        cdef Position position
        cdef Goal* goal
        self.kinds, self.since, self.until, self.keep = kinds, since, until, max(keep, 0)
        for i in range(min(len(outcomes), 2 * VARIANT_COUNT)):
            self.outcomes[i // VARIANT_COUNT][i % VARIANT_COUNT] = outcomes[i]
        cdef bytes of_players, of_events
        self.all_words, of_players, of_events = words
        self.owned = players, events, words
        self.words_of_players = Names(of_players, len(of_players))
        self.words_of_events = Names(of_events, len(of_events))
        if players is not None:
            self.players = Names(players, len(players))
        if events is not None:
            self.events = Names(events, len(events))
        self.goal_count, self.is_pattern = min(len(goals), 2), is_pattern
        for i in range(self.goal_count):
            goal = &self.goals[i]
            goal.pieces[0], goal.pieces[1], goal.kings, turn = goals[i]
            position.side, position.kings = turn & 1, goal.kings
            position.own, position.opp = goal.pieces[position.side], goal.pieces[position.side ^ 1]
            goal.squares = position.own | position.opp if is_pattern else ~(<Bitboard>0)
            goal.sides = 3 if is_pattern else 1 << position.side
            goal.counts = [popcount(goal.pieces[0]), popcount(goal.pieces[1])]
            goal.key = sieve_key(&position)
        self.reply_count = len(replies[0]) if replies else 0
        self.replies = <PackedMove*>PyMem_Calloc(2 * self.reply_count + 1, 8)
        self.tally = <uint64_t*>PyMem_Calloc(2 * self.reply_count * OUTCOMES + 1, 8)
        if self.replies == NULL or self.tally == NULL:
            raise MemoryError()
        for i in range(self.goal_count * self.reply_count):
            self.replies[i] = replies[i // self.reply_count][i % self.reply_count]

    def __dealloc__(self):
        PyMem_Free(self.replies)
        PyMem_Free(self.tally)
        PyMem_Free(self.heap)

    def sieve_parts(self):
        """Those that `search` needs."""
        return [self.goals[i].key % PARTS for i in range(0 if self.is_pattern else self.goal_count)]

    def search(self, bytes heads not None, bytes lines not None, sieves, bytes among):
        """One block. Returns a byte for each game, which says whether it matches.

        `among` may be that of another search. Raises ValueError if the parts do not fit together.
        """
        cdef Py_ssize_t count = len(heads) // sizeof(Head), size = len(lines), i
        cdef const char* words[2]
        cdef const char* first_head = heads
        cdef const uint8_t* first_line = lines
        cdef MoveList moves
        cdef bint is_whole
        cdef tuple parts = tuple(sieves)
        cdef bytearray matches = bytearray(b"\1" * count if among is None else among)
        cdef char* is_match = matches
        if len(matches) != count:
            raise ValueError("the other search was of another block")
        words[0] = words[1] = NULL
        for i in range(min(len(parts), 2)):
            if not isinstance(parts[i], bytes) or len(<bytes>parts[i]) != 8 * count:
                raise ValueError("the filter does not fit the block")
            words[i] = <bytes>parts[i]
        cdef void* heap = PyMem_Realloc(self.heap, min(self.kept + count, self.keep) * sizeof(Hit))
        if heap == NULL:
            raise MemoryError()
        self.heap = <Hit*>heap
        open_list(&moves)
        with nogil:
            is_whole = self.search_block(
                first_head, count, first_line, size, words, is_match, &moves
            )
        finish(&moves)
        if not is_whole:
            raise ValueError("the lines do not fit the block")
        return bytes(matches)

    def hits(self):
        """In no order: the date, the number, the ply (or -1) and whether it is the second goal."""
        return [
            (hit.order >> 32, <int32_t>(hit.order ^ 0x80000000U), hit.ply, hit.goal == 1)
            for hit in self.heap[: self.kept]
        ]

    def tallies(self):
        """The games by goal, reply and outcome."""
        return [self.tally[i] for i in range(self.goal_count * self.reply_count * OUTCOMES)]

    cdef bint search_block(
        self,
        const char* heads,
        Py_ssize_t count,
        const uint8_t* lines,
        Py_ssize_t size,
        const char** words,
        char* is_match,
        MoveList* moves,
    ) noexcept nogil:
        cdef Py_ssize_t at, start, end = 0
        cdef Head head
        cdef Hit hit = Hit(0, -1, 0)
        cdef Replay replay
        for at in range(count):
            memcpy(&head, heads + at * sizeof(Head), sizeof(Head))
            start, end = end, head.end
            if head.variant >= VARIANT_COUNT or head.kind >= 32 or head.outcome >= OUTCOMES:
                return False
            is_among_those, is_match[at] = is_match[at], False
            if not (is_among_those and self.is_wanted(&head)):
                continue
            if self.goal_count:
                if not start <= end <= size:
                    return False
                if not self.passes_sieve(words, at):
                    continue
                replay = replay_of(head.variant, lines + start, end - start)
                if not self.reaches_goal(&replay, head.has_set_up, moves, &hit):
                    continue
                if self.reply_count:
                    self.count_reply(hit.goal, advance(&replay, moves), head.outcome)
            self.count += 1
            is_match[at] = True
            hit.order = <uint64_t>head.date << 32 | <uint32_t>head.number ^ 0x80000000U
            self.offer(hit)
        return True

    cdef inline bint is_wanted(self, const Head* head) noexcept nogil:
        cdef uint32_t latest = head.date
        cdef int side
        if latest % 100 == 0:
            latest += 99 if latest % 10000 else 9999
        if not (self.kinds >> head.kind & 1 and self.since <= latest and head.date <= self.until):
            return False
        if self.all_words and self.all_words != (
            texts_in(self.words_of_players, head.players[0])
            | texts_in(self.words_of_players, head.players[1])
            | texts_in(self.words_of_events, head.event)
        ):
            return False
        for side in range(2):
            if self.outcomes[side][head.variant] >> head.outcome & 1:
                if is_among(self.players, head.players[side]):
                    return is_among(self.events, head.event)
        return False

    cdef inline bint passes_sieve(self, const char** words, Py_ssize_t at) noexcept nogil:
        cdef uint64_t word
        cdef int i
        for i in range(self.goal_count):
            if words[i] == NULL:
                return True
            memcpy(&word, words[i] + 8 * at, 8)
            if not sieve_bits(self.goals[i].key) & ~word:
                return True
        return False

    cdef inline bint reaches_goal(
        self, Replay* replay, bint has_set_up, MoveList* moves, Hit* hit
    ) noexcept nogil:
        cdef const Goal* first = &self.goals[0]
        cdef const Goal* last = &self.goals[self.goal_count - 1]
        cdef int ply = 0
        cdef PackedMove move
        while not is_reached(first, &replay.position):
            if last != first and is_reached(last, &replay.position):
                hit.ply, hit.goal = ply, 1
                return True
            # Counting is slower than playing a move.
            if ply & 15 == 15 and not (
                has_set_up
                or is_within_reach(first, &replay.position)
                or is_within_reach(last, &replay.position)
            ):
                return False
            move = advance(replay, moves)
            if move == END:
                return False
            ply += move != NEW_POSITION
        hit.ply, hit.goal = ply, 0
        return True

    cdef inline void count_reply(self, int goal, PackedMove move, int outcome) noexcept nogil:
        cdef Py_ssize_t i
        for i in range(goal * self.reply_count, (goal + 1) * self.reply_count):
            self.tally[i * OUTCOMES + outcome] += self.replies[i] == move

    cdef inline void offer(self, Hit hit) noexcept nogil:
        cdef Py_ssize_t at = 0, child
        if self.kept < self.keep:
            at = self.kept
            self.kept += 1
            while at and self.heap[(at - 1) // 2].order > hit.order:
                self.heap[at] = self.heap[(at - 1) // 2]
                at = (at - 1) // 2
        elif self.kept and hit.order > self.heap[0].order:
            while (child := 2 * at + 1) < self.kept:
                if child + 1 < self.kept and self.heap[child + 1].order < self.heap[child].order:
                    child += 1
                if self.heap[child].order >= hit.order:
                    break
                self.heap[at] = self.heap[child]
                at = child
        else:
            return
        self.heap[at] = hit
