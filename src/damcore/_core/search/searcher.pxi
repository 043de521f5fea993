# The Python face of the search: owns its memory, and checks everything that comes in.
#
# Uses: _movegen, counts, deepening, distances, endgames, evaluation, margins, network, pages,
# proof_tree, scores, teamwork, transpositions, verdicts, worker.

cimport cython
from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport UINT64_MAX, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memset

from damcore._core.movelist cimport MoveList, close_list, open_list
from damcore._core.position cimport Position, position_key, scrambled
from damcore._core.state cimport checked_position
from native_platform cimport atomic_load, atomic_store

cdef Margins USUAL_MARGINS = checked_margins({})


cdef Worker* new_worker(Job* job, int index) except NULL:
    cdef Worker* worker = <Worker*>calloc(1, sizeof(Worker))
    cdef int ply
    if worker != NULL and index == 0:
        worker.proof_tree = <ProofTree*>calloc(1, sizeof(ProofTree))
    if worker == NULL or index == 0 and worker.proof_tree == NULL:
        free(worker)
        raise MemoryError()
    worker.job = job
    worker.index = index
    worker.margins = USUAL_MARGINS
    worker.small_table = Table(<Entry*>aligned(worker.small_entries), SMALL_BUCKETS, 0)
    for ply in range(MAX_PLY + 1):
        open_list(&worker.frames[ply].moves)
    return worker


cdef void free_worker(Worker* worker) noexcept:
    cdef int ply
    if worker != NULL:
        for ply in range(MAX_PLY + 1):
            close_list(&worker.frames[ply].moves)
        close_cache(&worker.prober.cache)
        free(worker.proof_tree)
        free(worker.root_moves)
        free(worker)


cdef bint ready_worker(Worker* worker) noexcept nogil:
    """Put the worker at the root with all its legal moves. False if memory ran out."""
    cdef MoveList* moves = &worker.frames[0].moves
    cdef void* memory
    cdef int i
    worker.nodes = worker.nodes_shared = worker.next_poll = 0
    worker.proof_nodes = 0
    worker.stopped = False
    worker.depth = worker.deepest_ply = worker.root_count = worker.exact_lines = 0
    worker.quickest_end[:] = [2, 1]
    worker.grace = 0 if worker.index else GRACE_NODES
    worker.prober.shelf, worker.prober.cache.loads = worker.job.shelf, 0
    worker.table_pieces = 0 if worker.job.shelf == NULL else worker.job.shelf.most_pieces
    enter_root(worker)
    generate_moves(&worker.job.root, moves)
    memory = realloc(worker.root_moves, (moves.count + 1) * sizeof(RootMove))
    if memory == NULL:
        return False
    worker.root_moves = <RootMove*>memory
    worker.root_count = moves.count
    for i in range(moves.count):
        worker.root_moves[i].move = worker.root_moves[i].line.moves[0] = moves.moves[i]
        worker.root_moves[i].line.length, worker.root_moves[i].number = 1, i
        worker.root_moves[i].score = worker.root_moves[i].effort = 0
    return not moves.out_of_memory


cdef int keep_root_moves(Worker* worker, allowed) except -1:
    cdef int kept = 0, i
    for i in range(worker.root_count):
        if worker.root_moves[i].move in allowed:
            worker.root_moves[kept] = worker.root_moves[i]
            kept += 1
    worker.root_count = kept
    return 0


@cython.final
cdef class Searcher:
    """Runs one search at a time: `set_game`, `set_limits`, then `run` once on each thread.

    A `Remote` reaches the search from other threads.
    """

    cdef Job job
    cdef Worker** workers
    cdef int thread_count
    cdef int running
    cdef bint ready
    cdef uint64_t searches  # how many have been set up
    cdef Py_buffer table_memory
    cdef Network network
    cdef Endgames endgames
    cdef list lines

    def __cinit__(self, table_memory, int threads, uint64_t cache_bytes):
        """`table_memory` is zeroed and page-aligned, as an anonymous mmap is.

        The threads share out `cache_bytes`, for the pages of endgame tables.
        """
        cdef int i
        PyObject_GetBuffer(table_memory, &self.table_memory, PyBUF_WRITABLE)
        self.job.table.buckets = self.table_memory.len // (BUCKET_SIZE * sizeof(Entry))
        if threads < 1 or not 1 <= self.job.table.buckets <= (<uint64_t>1) << 32:
            raise ValueError("the threads or the table size are out of range")
        self.job.table.entries = <Entry*>self.table_memory.buf
        self.workers = <Worker**>calloc(threads, sizeof(Worker*))
        if self.workers == NULL:
            raise MemoryError()
        self.thread_count, self.job.has_assistants = threads, threads > 1
        for i in range(threads):
            self.workers[i] = new_worker(&self.job, i)
            open_cache(&self.workers[i].prober.cache, cache_bytes // threads)

    def __dealloc__(self):
        cdef int i
        for i in range(self.thread_count):
            free_worker(self.workers[i])
        free(self.workers)
        PyBuffer_Release(&self.table_memory)

    cdef int require_idle(self) except -1:
        if self.running:
            raise RuntimeError("a search is running")
        self.ready = False
        return 0

    def clear(self):
        """Forget everything, so that the next search runs as on a new Searcher."""
        cdef int i, ply
        self.require_idle()
        self.job.table.generation = 0
        for i in range(self.thread_count):
            memset(self.workers[i].history, 0, sizeof(self.workers[i].history))
            memset(self.workers[i].replies, 0, sizeof(self.workers[i].replies))
            memset(self.workers[i].small_entries, 0, sizeof(self.workers[i].small_entries))
            empty_cache(&self.workers[i].prober.cache)
            for ply in range(MAX_PLY + 1):
                self.workers[i].frames[ply].killer = 0
        with nogil:
            memset(self.job.table.entries, 0, self.table_memory.len)

    def set_network(self, Network network):
        """None is the simple evaluation."""
        cdef const Weights* weights = NULL
        cdef int i
        self.require_idle()
        if network is self.network:
            return
        self.network = network
        if network is not None:
            weights = &network.weights
        for i in range(self.thread_count):
            memset(&self.workers[i].evaluator, 0, sizeof(Evaluator))
            use_weights(&self.workers[i].evaluator, weights)

    def set_margins(self, dict changed not None):
        cdef int i
        self.require_idle()
        for i in range(self.thread_count):
            self.workers[i].margins = checked_margins(changed)

    def set_game(
        self, int switches, tuple state, tuple limits, tuple history, bint lone_king_restarts,
        Endgames endgames,
    ):
        """`limits` and `history` are from draws.search_limits and draws.search_history."""
        cdef Job* job = &self.job
        cdef Position earlier
        cdef int attackers
        self.require_idle()
        job.root = checked_position(switches, state)
        self.endgames, job.shelf = endgames, NULL
        if endgames is not None and endgames.switches == switches:
            job.shelf = &endgames.shelf
        job.limits.king_moves, lone_king, job.limits.lone_king_needs_no_men = limits
        states, job.king_moves_played, job.lone_king_left = history
        if not 4 <= job.limits.king_moves <= NO_DEADLINE or len(states) > MAX_HISTORY:
            raise ValueError("the draw limits are out of range")
        job.history_length = 0
        for state in states:
            earlier = checked_position(switches, state)
            job.history[job.history_length] = position_key(&earlier)
            job.history_length += 1
        job.repetition_salt = salt_of_repeated_positions(job)
        job.limits.lone_king_restarts = lone_king_restarts
        job.rules_salt = switches + (lone_king_restarts << 16)
        for attackers in range(4):
            job.limits.lone_king[attackers] = lone_king[attackers]
            job.rules_salt = scrambled(job.rules_salt + job.limits.lone_king[attackers])

    def set_limits(
        self, depth, nodes, int lines, root_moves, bint hunts=False, bint seeks_win=False
    ):
        """None means no limit; `root_moves` is a set of packed moves."""
        cdef int i
        self.require_idle()
        self.job.depth_limit = MAX_DEPTH if depth is None else max(1, min(depth, MAX_DEPTH))
        self.job.node_limit = UINT64_MAX if nodes is None else min(nodes, UINT64_MAX)
        self.job.hunts, self.job.seeks_win = hunts, seeks_win
        forget_hunts(self.workers[0].proof_tree)
        self.searches += 1
        self.job.table.generation += 1
        memset(&self.job.signals, 0, sizeof(Signals))
        for i in range(self.thread_count):
            if not ready_worker(self.workers[i]):
                raise MemoryError()
            if root_moves is not None:
                keep_root_moves(self.workers[i], root_moves)
        if self.workers[0].root_count == 0:
            raise ValueError("there is no move to search")
        self.job.line_count = max(1, min(lines, self.workers[0].root_count))
        self.lines = [(0, None, [self.workers[0].root_moves[0].move])]
        self.ready = True

    def stop(self):
        atomic_store(&self.job.signals.stop, 1)

    def report(self):
        """(depth, selective depth, nodes, lines); a line is a score, a proof and packed moves."""
        cdef const Worker* lead = self.workers[0]
        return lead.depth, lead.deepest_ply, atomic_load(&self.job.signals.nodes), self.lines

    def run(self, int thread, on_depth=None):
        """Thread 0 calls `on_depth()` after each depth, and stops the others when it is done."""
        if not self.ready or not 0 <= thread < self.thread_count:
            raise ValueError("no search is set up for this thread")
        cdef Worker* worker = self.workers[thread]
        cdef int ply
        self.running += 1
        try:
            if thread == 0:
                self.deepen(on_depth)
            else:
                with nogil:
                    assist(worker)
        finally:
            share_nodes(worker)
            self.running -= 1
            if thread == 0:
                self.stop()
        for ply in range(MAX_PLY + 1):
            if worker.frames[ply].moves.out_of_memory:
                raise MemoryError()

    cdef int deepen(self, on_depth) except -1:
        cdef Worker* worker = self.workers[0]
        cdef Progress progress = Progress(0, 0, 0)
        cdef bint done = False
        cdef int depth = 0, exact_lines, announced
        with nogil:
            choose_among_draws(worker)
        while not done:
            depth += 1
            with nogil:
                search_depth(worker, depth)
                if worker.depth < depth:
                    finish_winning_line(worker)
            self.publish(worker.depth == depth)
            if worker.depth == depth:
                if not self.is_final():
                    exact_lines = worker.exact_lines
                    with nogil:
                        prove_distances(worker, depth)
                    if worker.exact_lines > exact_lines:
                        self.publish(True)
                poll(worker)
                if on_depth is not None:
                    on_depth()
            done = (
                worker.stopped or depth == self.job.depth_limit or self.is_final()
                or has_thought_enough(worker, &progress)
            )
        if leads_a_team(worker) and (announced := catch_up(worker, worker.depth + 1)):
            worker.depth = announced
            self.publish(True)
            if on_depth is not None:
                on_depth()
        return 0

    cdef bint is_final(self) except -1:
        return all([proof in ("exact", "tables") for _, proof, _ in self.lines])

    cdef int publish(self, bint complete) except -1:
        """A search that was stopped half-way through a depth may still have found a better move."""
        cdef int published = self.lines[0][0], score, i
        if self.job.line_count > 1 and not complete:
            return 0
        lines = [verdict_on(self.workers[0], i) for i in range(self.job.line_count)]
        score = lines[0][0]
        # A proven win is never traded for less, and a loss is none until all moves are seen.
        if self.job.line_count > 1 or (
            (published < PROVEN or score >= published) and (complete or score > -MAX_EVALUATION)
        ):
            self.lines = sorted(lines, key=lambda scored: -scored[0])
        return 0
