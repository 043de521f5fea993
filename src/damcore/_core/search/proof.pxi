# The proof of a shortest win: a search that prunes nothing, and only asks yes or no.
#
# It counts down the plies that are `left`. The winner is to move where that number is odd.
#
# Uses: _movegen, counts, endgame_scores, endgames, ordering, pages, scores, transpositions, tree,
# worker.

from libc.stdint cimport uint64_t

from damcore._core.position cimport (
    CROWNING_ROW,
    FIRST_KING_WINS,
    MOVE_ENDS,
    SMALL_BOARD,
    Bitboard,
    PackedMove,
    Position,
    empty_squares,
    forward,
    neighbours,
    scrambled,
    stepped,
    successor,
)
from native_platform cimport popcount

cdef enum:
    UNKNOWN = 2  # beside False and True
    # With fewer plies left, looking in the table takes longer than searching.
    REMEMBERED_PLIES = 3
    HINTED_PLIES = 6
    OFFER_BONUS = 20000  # more than any history gives


cdef inline uint64_t proof_key(
    const Worker* worker, const Frame* frame, int ply, int left
) noexcept nogil:
    """Apart from the search's entries, which rest on pruning."""
    cdef uint64_t salt = 1 + (left & 1)
    if frame.king_moves + left >= worker.job.limits.king_moves:
        salt |= (frame.king_moves + 1) << 2
    return frame.table_key ^ scrambled(scrambled(salt))


cdef inline bint is_won_within(int score, int ply, int left) noexcept nogil:
    """For a score that is certain."""
    return (score if left & 1 else -score) >= WIN - ply - left


cdef inline int answer_of_tables(
    Worker* worker, const Frame* frame, int ply, int left
) noexcept nogil:
    cdef int theory = theory_of(worker, frame, left < HINTED_PLIES, False), score
    if theory_holds(worker.job, frame, ply, theory, &score):
        return is_won_within(score, ply, left)
    # A count can only turn a win into a draw, or make it take longer.
    if theory == NOT_IN_TABLES or (theory > 0) == (left & 1) and plies_to_end(theory) >= FAR:
        return UNKNOWN
    return UNKNOWN if is_won_within(theory, 0, left) else 0


cdef inline bint quiet_move_may_win(const Position* position) noexcept nogil:
    """By a crowning, or since the opponent has so few squares that one move could take them all."""
    cdef int ahead = -forward(position)
    cdef Bitboard movers = position.opp & ~resting_king(position, position.side ^ 1)
    if position.switches & FIRST_KING_WINS and (
        neighbours(position.own) & CROWNING_ROW[position.switches & SMALL_BOARD][position.side]
    ):
        return True
    return popcount(empty_squares(position) & (
        stepped(movers, 5 * ahead) | stepped(movers, 6 * ahead)
        | neighbours(movers & position.kings)
    )) <= 1


cdef inline void put_offers_first(Frame* frame, int first) noexcept nogil:
    """They leave the opponent hardly any choice, and so make the smallest trees."""
    cdef Position after
    cdef int i
    for i in range(first, frame.moves.count):
        after = successor(&frame.position, frame.moves.moves[i])
        frame.ranks[i] += has_capture(&after) * OFFER_BONUS * (MOVE_ENDS + 1)


cdef bint wins_within(Worker* worker, Frame* frame, int ply, int left) noexcept nogil:
    """Whether the winner can force the end within `left` plies. False once `worker.stopped`."""
    cdef const Table* table = &worker.job.table
    cdef bint winner_moves = left & 1, wins = not winner_moves
    cdef int score, answer, first_ranked, ends = 0, i
    cdef uint64_t key = 0
    cdef PackedMove decisive = 0
    cdef Remembered known
    if left >= REMEMBERED_PLIES:
        set_table_key(worker, frame, ply)
    if is_over(worker, frame, ply, &score, True):
        return is_won_within(score, ply, left)
    if not left:
        return False
    if left == 1 and not frame.must_capture and not quiet_move_may_win(&frame.position):
        return False
    if may_be_in_tables(worker, frame) and not frame.must_capture:
        answer = answer_of_tables(worker, frame, ply, left)
        if answer != UNKNOWN:
            return answer
    if left >= REMEMBERED_PLIES:
        key = proof_key(worker, frame, ply, left)
        known = recall(table, key, ply)
        if known.bound and (
            known.depth >= left if known.score == 0 else is_won_within(known.score, ply, left)
        ):
            return known.score != 0
        ends = known.move_ends
    if left >= HINTED_PLIES:
        # What the search has proven holds, and its moves are good guesses.
        known = recall(table, frame.table_key, ply)
        if is_certain(known.bound, known.score):
            if (known.score > 0) != winner_moves:
                return False
            if is_won_within(known.score, ply, left) and (
                not outlives_counts(worker.job, frame, ply, known.score)
            ):
                return True
        ends = ends if ends else known.move_ends

    generate_frame_moves(worker, frame)
    first_ranked = move_to_front(&frame.moves, ends)
    for i in range(frame.moves.count):
        if not frame.must_capture and i >= first_ranked and left > 1:
            if i == first_ranked:
                rank_quiet_moves(worker, frame, i)
                put_offers_first(frame, i)
            pick_next_quiet_move(frame, i)
        wins = move_wins_within(worker, frame, ply, frame.moves.moves[i], left)
        if worker.stopped:
            return False
        if wins == winner_moves:
            decisive = frame.moves.moves[i]
            if not frame.must_capture and left > 1:
                reward_refutation(worker, frame, i, left)
            break
    if left >= REMEMBERED_PLIES:
        score = (WIN - ply - left) * (1 if winner_moves else -1) if wins else 0
        remember(table, key, ply, left, EXACT, score, decisive)
    return wins


cdef inline bint move_wins_within(
    Worker* worker, Frame* frame, int ply, PackedMove move, int left
) noexcept nogil:
    return wins_within(worker, make_move(worker, frame, ply, move), ply + 1, left - 1)


cdef int root_wins_within(Worker* worker, int first, int left) noexcept nogil:
    """Of the root moves from `first` on: the index of one that decides, or -1.

    That is a move that wins so soon if `left` is odd, and one that holds out longer if it is even.
    """
    cdef int i
    for i in range(first, worker.root_count):
        if move_wins_within(worker, worker.frames, 0, worker.root_moves[i].move, left) == left & 1:
            return i
    return -1


cdef bint trace_line(Worker* worker, Variation* line, int plies) noexcept nogil:
    """Add the quickest attack and the longest defence to a first move that ends in exactly `plies`.

    The line stops where the tables can go on.
    """
    cdef Frame* frame = worker.frames
    cdef int played = plies - claiming_plies(&frame.position), ply, left, ends, i
    for ply in range(1, played):
        frame = make_move(worker, frame, ply - 1, line.moves[ply - 1])
        line.length, left = ply, plies - ply
        set_table_key(worker, frame, ply)
        if may_be_in_tables(worker, frame) and not frame.must_capture:
            if answer_of_tables(worker, frame, ply, left) == 1:
                return True
        generate_frame_moves(worker, frame)
        ends = recall(&worker.job.table, frame.table_key, ply).move_ends
        move_to_front(&frame.moves, ends)
        for i in range(frame.moves.count):
            line.moves[ply] = frame.moves.moves[i]
            if left & 1:
                if move_wins_within(worker, frame, ply, line.moves[ply], left):
                    break
            elif left == 2 or not move_wins_within(worker, frame, ply, line.moves[ply], left - 2):
                break
        else:
            return False
    line.length = played
    return not worker.stopped
