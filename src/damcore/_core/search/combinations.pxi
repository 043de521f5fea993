# The hunt for combinations, which the search prunes because they start several men down.
#
# The attacker only captures or offers a capture, and the defender only captures. Where such play
# wins material, the search judges the position at its end. A combination that holds is marked in
# the transposition table, and the search then follows it at no cost in depth.
# Where having no move wins, a combination is a run of sacrifices that ends the game.
#
# Uses: _movegen, memory, pruning, scores, search, tree, worker.

from libc.stdint cimport uint64_t

from damcore._core.position cimport (
    NO_MOVES_WINS,
    PackedMove,
    Position,
    position_key,
    scrambled,
)
from native_platform cimport popcount

cdef enum:
    FEWEST_SACRIFICES = 3  # the search sees shorter combinations by itself
    MOST_SACRIFICES = 9
    NODES_FOR_FEWEST = 700
    DEARER_BY_TWO = 6  # the factor in nodes for two more sacrifices
    NODES_BY_PLY = 7  # further from the root, a hunt waits for more nodes
    HUNT_NODES = 6000  # and a quarter of the search's; a guard for positions with many kings
    WORTH_A_COMBINATION = MAN // 4
    NO_HORIZON = 15  # in place of a number of sacrifices: more would not help either


cdef struct Hunt:
    int lead_wanted  # in men
    int score_to_beat
    int worth  # the lowest score that did beat it
    int depth  # of the search that judges
    uint64_t node_limit
    # What the failures since these were last cleared depend on:
    bint met_horizon  # the number of sacrifices
    bint met_doubt  # the judgement of a search, or the node limit


cdef inline bint is_in_reach(
    const Hunt* hunt, const Position* position, int sacrifices
) noexcept nogil:
    """Whether so many more sacrifices are likely to make up for the pieces that are given."""
    if position.switches & NO_MOVES_WINS:
        return popcount(position.own) <= 2 + 2 * sacrifices
    cdef int lacking = hunt.lead_wanted - material_lead(position)
    # A king that the defender got on the way is often taken back.
    return lacking - 2 * popcount(position.opp & position.kings) <= 3 + 2 * sacrifices


cdef inline void generate_offers(Frame* frame) noexcept nogil:
    """The quiet moves after which the opponent must capture."""
    cdef Position after
    cdef int kept = 0, i
    generate_quiet_moves(&frame.position, &frame.moves)
    for i in range(frame.moves.count):
        frame.moves.moves[kept] = frame.moves.moves[i]
        kept += play_move(&frame.position, frame.moves.moves[i], &after)
    frame.moves.count = kept


cdef bint search_agrees(
    Worker* worker, Frame* frame, int ply, Hunt* hunt, bint attacker_moves
) noexcept nogil:
    cdef int bound = hunt.score_to_beat if attacker_moves else -hunt.score_to_beat - 1
    cdef uint64_t before = worker.nodes
    set_keys(worker, frame, ply)
    cdef int score = search_or_resolve(worker, frame, ply, hunt.depth, bound, bound + 1)
    hunt.node_limit += worker.nodes - before
    hunt.met_doubt = True
    if worker.stopped or (score > bound) != attacker_moves:
        return False
    hunt.worth = min(hunt.worth, score if attacker_moves else -score)
    return True


cdef PackedMove attack(
    Worker* worker, Frame* frame, int ply, Hunt* hunt, int sacrifices
) noexcept nogil:
    """The first move of a combination, or 0."""
    cdef uint64_t key = position_key(&frame.position) ^ scrambled(hunt.lead_wanted)
    key ^= scrambled(scrambled(frame.position.switches))
    cdef uint64_t* slot = &worker.barren[key % BARREN_SLOTS]
    cdef bint met_horizon = hunt.met_horizon, met_doubt = hunt.met_doubt
    cdef PackedMove found = 0
    cdef int i
    if slot[0] ^ key <= NO_HORIZON and <int>(slot[0] ^ key) >= sacrifices:
        hunt.met_horizon |= slot[0] ^ key != NO_HORIZON
        return 0
    hunt.met_horizon = hunt.met_doubt = False
    if frame.must_capture:
        generate_frame_captures(worker, frame)
    else:
        generate_offers(frame)
        if not sacrifices or not is_in_reach(hunt, &frame.position, sacrifices):
            hunt.met_horizon, frame.moves.count = frame.moves.count > 0, 0
    for i in range(frame.moves.count):
        if worker.nodes >= hunt.node_limit or worker.stopped:
            hunt.met_doubt = True
            break
        if defences_fail(
            worker, make_move(worker, frame, ply, frame.moves.moves[i]), ply + 1,
            hunt, sacrifices - (not frame.must_capture),
        ):
            found = frame.moves.moves[i]
            break
    if found:
        set_keys(worker, frame, ply)
        keep_combination(worker, frame, found)
    elif not hunt.met_doubt and not worker.stopped:
        slot[0] = key ^ (sacrifices if hunt.met_horizon else NO_HORIZON)
    hunt.met_horizon |= met_horizon
    hunt.met_doubt |= met_doubt
    return found


cdef bint defences_fail(
    Worker* worker, Frame* frame, int ply, Hunt* hunt, int sacrifices
) noexcept nogil:
    cdef Frame* child
    cdef int score, i
    if is_over(worker, frame, ply, &score, False):
        return score < 0
    if not frame.must_capture:
        return -material_lead(&frame.position) >= hunt.lead_wanted and search_agrees(
            worker, frame, ply, hunt, False
        )
    generate_frame_captures(worker, frame)
    for i in range(frame.moves.count):
        child = make_move(worker, frame, ply, frame.moves.moves[i])
        if is_over(worker, child, ply + 1, &score, False):
            if score > 0:
                continue
            return False
        if not child.must_capture and material_lead(&child.position) >= hunt.lead_wanted:
            if search_agrees(worker, child, ply + 1, hunt, True):
                continue
        if not attack(worker, child, ply + 1, hunt, sacrifices):
            return False
    set_keys(worker, frame, ply)
    keep_combination(worker, frame, 0)
    return True


cdef inline uint64_t nodes_for(int sacrifices) noexcept nogil:
    """So many nodes of search pay for a hunt, which takes about a tenth of that."""
    cdef uint64_t nodes = NODES_FOR_FEWEST
    cdef int _more
    for _more in range(FEWEST_SACRIFICES, sacrifices, 2):
        nodes *= DEARER_BY_TWO
    return nodes


cdef inline int sacrifices_for(uint64_t nodes) noexcept nogil:
    """In steps of two, since a hunt one sacrifice shorter would cost nearly half as much again."""
    cdef int sacrifices = MOST_SACRIFICES
    while sacrifices >= FEWEST_SACRIFICES and nodes < nodes_for(sacrifices):
        sacrifices -= 2
    return sacrifices


cdef PackedMove find_combination(
    Worker* worker, Frame* frame, int ply, int depth, int* score
) noexcept nogil:
    """For a position on the best line: a move that starts a combination, or 0.

    The combination is worth more than `score`, which is raised to the least that it is worth.
    """
    cdef int sacrifices = sacrifices_for(worker.nodes // max(1, NODES_BY_PLY * ply * ply))
    if ply:
        sacrifices = min(sacrifices, depth)
    if sacrifices < FEWEST_SACRIFICES or not worker.job.hunts or worker.stopped:
        return 0
    if is_proven(score[0]) or not may_guess(frame):
        return 0
    cdef Hunt hunt = Hunt(
        lead_wanted=material_lead(&frame.position) + 1,
        score_to_beat=score[0] + WORTH_A_COMBINATION,
        worth=WIN,
        depth=max(0, depth - 2),
        node_limit=worker.nodes + HUNT_NODES + worker.nodes // 4,
        met_horizon=False,
        met_doubt=False,
    )
    cdef PackedMove found = attack(worker, frame, ply, &hunt, sacrifices), shorter
    if found:
        score[0] = hunt.worth
    if found and not ply:
        # It may start with a sacrifice that it does not need.
        shorter = attack(worker, frame, ply, &hunt, sacrifices - 1)
        if shorter:
            found, score[0] = shorter, hunt.worth
    return found
