# The state of a search: what its threads share, what each has alone, and when to stop.
#
# Uses: endgames, evaluation, margins, proof_tree, scores, transpositions.

from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memcpy

from damcore._core.movelist cimport MAX_QUIET_MOVES, MoveList
from damcore._core.position cimport PackedMove, Position
from native_platform cimport atomic_add, atomic_load, atomic_store, monotonic_ns

cdef enum:
    MAX_HISTORY = 128  # positions before the root; more than any king-move limit that a game has
    MOVE_KINDS = 192  # see `kind_of`
    RANKS_AT_ONCE = 16
    NODES_PER_POLL = 1024
    # Limits wait this long for the first depth, so that the answer is more than just legal.
    GRACE_NODES = 20000
    CLAIM_SLOTS = 1 << 12
    SMALL_BUCKETS = 1 << 12
    # Of `Signals.deepest`, which has the best move's number below these.
    SCORE_SHIFT = 32
    DEPTH_SHIFT = 48
    NO_EVALUATION = -UNBOUNDED


cdef struct DrawLimits:
    int king_moves  # plies in a row without a capture or a move of a man
    int lone_king[4]  # plies, by the number of pieces against a lone king; 0 for no limit
    bint lone_king_needs_no_men
    bint lone_king_restarts  # whenever that limit changes; else the earliest deadline holds

cdef struct Signals:
    # Written by any thread at any time, and so only through atomics.
    uint64_t stop
    uint64_t nodes
    uint64_t clock_started  # all times are monotonic nanoseconds
    uint64_t time_limit  # 0 for none
    uint64_t target_time  # 0 for none
    uint64_t deepest  # the deepest result of any thread; see `announce`

cdef struct Job:
    # Fixed while the threads run, except for `signals`, `claims` and the entries of `table`.
    Position root
    uint64_t history[MAX_HISTORY]  # keys of the positions that can still return, oldest first
    int history_length
    int king_moves_played
    int lone_king_left  # plies; 0 if no such count runs
    DrawLimits limits
    uint64_t rules_salt  # keeps the entries of different rules apart
    uint64_t repetition_salt  # 0 unless a position of the game has occurred twice
    int depth_limit
    uint64_t node_limit
    int line_count
    bint has_assistants
    bint hunts  # for combinations
    bint seeks_win  # by proof, however bad the position looks
    const Shelf* shelf  # the endgame tables; NULL for none
    Table table
    char apart[64]  # keeps the writes to `signals` out of the cache lines above
    Signals signals
    uint64_t claims[CLAIM_SLOTS]  # the moves that threads are busy with

cdef struct Variation:
    int length
    PackedMove moves[MAX_PLY]

cdef struct RootMove:
    PackedMove move
    int number  # its place among the legal moves, which is the same for all threads
    int score
    uint64_t effort  # the nodes that it has taken
    Variation line

cdef struct Frame:
    # One ply of the current line.
    Position position
    uint64_t key
    uint64_t table_key  # the key, with whatever history can change the result mixed in
    int king_moves  # plies since the last capture or move of a man
    int deadline  # the ply at which a lone-king count draws
    bint must_capture
    int evaluation  # NO_EVALUATION unless this node may prune by it
    int margin_scale  # while there is an evaluation
    bint is_extended  # the line has had its one more ply for a threat
    int free_moves  # so many of the first moves belong to a combination, and cost no depth
    int least_depth  # for its moves: 1 where they must get to see what the table knows
    int kind_played  # of the quiet move that led here; 0 after a capture
    int killer  # the ends of a quiet move that refuted a sibling
    int last_picked
    MoveList moves
    int ranks[MAX_QUIET_MOVES + RANKS_AT_ONCE]  # of the quiet moves, as they were generated
    int picked_ranks[MAX_QUIET_MOVES]  # and as they are tried
    Variation line

cdef struct Worker:
    Job* job
    Margins margins
    int index  # worker 0 decides; the others fill the table, and announce their depths
    int wanted_depth  # while not 0, the worker stops once so deep a result is announced
    uint64_t nodes
    uint64_t nodes_shared
    uint64_t next_poll
    uint64_t grace  # until it has so many nodes, the worker does not stop
    uint64_t task_limit  # while not 0, the worker stops at so many nodes, but the search goes on
    uint64_t proof_nodes  # of `nodes`, those spent on proving distances
    int table_pieces  # positions with no more are looked up in the endgame tables
    bint stopped
    int depth  # the last one completed
    int deepest_ply
    int exact_lines  # so many of the first root moves have their final score and line
    int quickest_end[2]  # the next line loses no sooner, and wins no sooner, in plies
    RootMove* root_moves  # best first
    int root_count
    Table small_table
    Entry small_entries[BUCKET_SIZE * (SMALL_BUCKETS + 1)]  # one more, to align them
    Evaluator evaluator
    Prober prober
    int16_t history[2][MOVE_KINDS]
    int16_t replies[2][MOVE_KINDS][MOVE_KINDS]  # history, by the move that was just played
    ProofTree* proof_tree  # NULL for a helper thread, which leaves combinations to the main one
    Frame frames[MAX_PLY + 1]


cdef void poll(Worker* worker) noexcept nogil:
    """Share the node count, and see whether the search must stop."""
    cdef Job* job = worker.job
    cdef uint64_t nodes = share_nodes(worker), limit = atomic_load(&job.signals.time_limit)
    cdef uint64_t allowance = NODES_PER_POLL
    # Its entries age within a search, or the deep ones would fill it.
    worker.small_table.generation = job.table.generation + worker.nodes // (4 * SMALL_BUCKETS)
    if nodes >= job.node_limit or limit and time_used(job) >= limit:
        atomic_store(&job.signals.stop, 1)
    else:
        allowance = min(allowance, job.node_limit - nodes)
    if worker.task_limit > worker.nodes:
        allowance = min(allowance, worker.task_limit - worker.nodes)
    worker.next_poll = worker.nodes + allowance
    if atomic_load(&job.signals.stop):
        worker.stopped = worker.nodes >= worker.grace
    elif worker.task_limit and worker.nodes >= worker.task_limit:
        worker.stopped = True
    elif 0 < worker.wanted_depth <= announced_depth(job):
        worker.stopped = True


cdef inline int announced_depth(Job* job) noexcept nogil:
    return <int>(atomic_load(&job.signals.deepest) >> DEPTH_SHIFT)


cdef inline uint64_t share_nodes(Worker* worker) noexcept nogil:
    """Returns the nodes of all threads."""
    cdef uint64_t fresh = worker.nodes - worker.nodes_shared
    worker.nodes_shared = worker.nodes
    return atomic_add(&worker.job.signals.nodes, fresh)


cdef inline uint64_t time_used(Job* job) noexcept nogil:
    # Read first: a clock restarted after `now` was taken would make the difference wrap.
    cdef uint64_t started = atomic_load(&job.signals.clock_started)
    return monotonic_ns() - started


cdef inline void join_line(Variation* line, PackedMove first, const Variation* rest) noexcept nogil:
    line.moves[0] = first
    memcpy(&line.moves[1], rest.moves, rest.length * sizeof(PackedMove))
    line.length = rest.length + 1


cdef inline void begin_task(Worker* worker, uint64_t nodes) noexcept nogil:
    worker.task_limit = worker.nodes + nodes
    worker.next_poll = min(worker.next_poll, worker.task_limit)


cdef inline bint end_task(Worker* worker) noexcept nogil:
    """Returns whether the task got to its end."""
    cdef bint is_done = not worker.stopped
    worker.task_limit = 0
    if not is_done:
        worker.stopped = atomic_load(&worker.job.signals.stop)
    return is_done
