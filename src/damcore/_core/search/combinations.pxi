# The hunt: a proof-number search for combinations, which alpha-beta prunes because they start
# several men down.
#
# It tries to show that the attacker can force a score above a goal. All moves count, and
# alpha-beta judges where a line ends. A combination that holds is marked in the transposition
# table, and the main search then follows it at no cost in depth.
#
# Uses: _movegen, endgame_scores, memory, proof_costs, proof_tree, pruning, scores, search, tree,
# worker.

from libc.stdint cimport uint32_t, uint64_t

from damcore._core.position cimport PackedMove, Position, scrambled
from native_platform cimport popcount

cdef enum:
    # The goal is this far above the best score so far, and no lower than a playable position.
    GOAL_MARGIN = 60
    LOWEST_GOAL = -200
    GOAL_STEP = 256  # goals within one step share their tree
    ROOT_DEFICIT = 48
    CONFIRMING_REDUCTION = 2  # plies less than the main search, for the ends of a proof
    FIRST_HUNT_DEPTH = 2
    LAST_HUNT_PLY = 3
    # The budget; see `hunt_budget`.
    FIRST_HUNT_NODES = 800
    RESERVED_NODES = 4000
    ROOT_TAPER_NODES = 400000
    REPLY_TAPER_NODES = 30000
    SMALLEST_BUDGET = 40


cdef struct Goal:
    int attacker
    int ply  # where the combination starts
    int depth  # of the main search, and the most with which the end of a line is judged
    int score  # to beat
    int worth  # the lowest score that did beat it
    uint64_t salt  # keeps the nodes of different goals apart
    uint64_t node_limit


cdef inline bint is_attacking(const Goal* goal, const Frame* frame) noexcept nogil:
    return frame.position.side == goal.attacker


cdef inline uint64_t node_key(const Goal* goal, const Frame* frame) noexcept nogil:
    """With the king moves in it, no transposition closes a cycle."""
    return scrambled(frame.table_key + goal.salt + frame.king_moves)


cdef inline Frame* enter_child(Worker* worker, Frame* frame, int ply, int index) noexcept nogil:
    cdef Frame* child = make_move(worker, frame, ply, frame.moves.moves[index])
    set_table_key(worker, child, ply + 1)
    return child


cdef inline Costs costs_at(
    const Goal* goal, const Frame* frame, int ply, const ProofNode* node
) noexcept nogil:
    """A capture costs what the move that forced it was guessed to."""
    if frame.must_capture:
        return Costs(node.proof, node.proof, DISPROVEN)
    return costs_of(&frame.position, is_attacking(goal, frame), ply - goal.ply, node)


cdef inline uint32_t first_proof(const Costs* costs, const Frame* frame, int index) noexcept nogil:
    cdef Position after
    if costs.offer == costs.quiet or play_move(&frame.position, frame.moves.moves[index], &after):
        return costs.offer
    return costs.quiet


cdef void expand(
    ProofTree* tree, const Goal* goal, const Costs* costs, const Frame* frame, ProofNode* node
) noexcept nogil:
    cdef int i
    node.first = add_nodes(tree, frame.moves.count)
    if node.first:
        node.count = frame.moves.count
        for i in range(node.count):
            tree.nodes[node.first + i].proof = first_proof(costs, frame, i)
        if node.count > 1 or not frame.must_capture:
            index_node(tree, node_key(goal, frame), node)


cdef inline uint32_t proof_by_moves(
    const ProofTree* tree, bint attacks, const Costs* costs, const Frame* frame,
    const ProofNode* node,
) noexcept nogil:
    """The attacker needs one move to work, and the defender must be beaten after each."""
    cdef uint32_t total = DISPROVEN if attacks else 0, proof
    cdef int i
    for i in range(frame.moves.count):
        proof = tree.nodes[node.first + i].proof if node.count else first_proof(costs, frame, i)
        total = min(total, proof) if attacks else min(<uint32_t>DISPROVEN, total + proof)
    return total


cdef void judge(
    Worker* worker, Goal* goal, Frame* frame, int ply, ProofNode* node, int depth
) noexcept nogil:
    """Ask alpha-beta whether this position beats the goal."""
    cdef bint attacks = is_attacking(goal, frame)
    cdef int alpha = goal.score if attacks else -goal.score - 1
    cdef uint64_t before = worker.nodes
    cdef int score = search(worker, frame, ply, min(depth, goal.depth), alpha, alpha + 1)
    if worker.stopped:
        return
    score = score if attacks else -score
    node.effort = log2_sixteenths(<int>min(worker.nodes - before, 1 << 24) + 8) // 2 - 24
    node.depth, node.holds, node.is_lost = depth, score > goal.score, score <= -PROVEN
    if node.holds:
        goal.worth = min(goal.worth, score)
    else:
        node.deficit = max(<int>node.deficit, min(goal.score - score, MAX_EVALUATION))


cdef void look_at(
    Worker* worker, const Goal* goal, Frame* frame, int ply, ProofNode* node
) noexcept nogil:
    """The first visit: is the game over, is this a transposition, and how far is the goal?"""
    cdef int score, sign = 1 if is_attacking(goal, frame) else -1
    node.is_seen = True
    if has_ended(worker, frame, ply, &score, False):
        node.holds = sign * score > goal.score
        node.is_lost = not node.holds
    elif frame.moves.count > MOST_CHILDREN:
        node.is_lost = True
    elif not frame.must_capture or frame.moves.count > 1:
        node.first = find_node(worker.proof_tree, node_key(goal, frame))
        if not node.first and not frame.must_capture:
            score = sign * static_score(worker, frame, ply, False)
            node.deficit = max(-1, min(goal.score - score, MAX_EVALUATION))
            node.is_lost = may_be_in_tables(worker, frame) and score <= min(0, goal.score)


cdef inline int most_proving_child(
    const ProofNode* children, int count, bint attacks, uint32_t* rival
) noexcept nogil:
    """The attacker's easiest move or the defender's hardest. Lowers `rival` to the next easiest."""
    cdef int chosen = 0, i
    for i in range(1, count):
        if attacks:
            rival[0] = min(rival[0], max(children[i].proof, children[chosen].proof))
            chosen = i if children[i].proof < children[chosen].proof else chosen
        elif children[i].proof > children[chosen].proof:
            chosen = i
    return chosen


cdef void work_on(
    Worker* worker, Goal* goal, Frame* frame, int ply, ProofNode* node, uint32_t limit
) noexcept nogil:
    """Depth first, as in df-pn: until the node is proven, or its proof number passes `limit`."""
    cdef ProofTree* tree = worker.proof_tree
    cdef bint attacks = is_attacking(goal, frame)
    cdef uint32_t by_moves, rival, child_limit
    cdef ProofNode* children
    cdef int chosen
    generate_frame_moves(worker, frame)
    if not node.is_seen:
        look_at(worker, goal, frame, ply, node)
    if node.first and not node.count:
        work_on(worker, goal, frame, ply, &tree.nodes[node.first], limit)
        node.proof = tree.nodes[node.first].proof
        return
    cdef Costs costs = costs_at(goal, frame, ply, node)
    if frame.must_capture and not (node.count or node.holds or node.is_lost):
        expand(tree, goal, &costs, frame, node)
    while not node.holds and not node.is_lost:
        by_moves = proof_by_moves(tree, attacks, &costs, frame, node)
        node.proof = min(by_moves, costs.search)
        if worker.nodes >= worker.next_poll:
            poll(worker)
        if not 0 < node.proof <= limit or worker.nodes >= goal.node_limit:
            return
        if worker.stopped or tree.is_full:
            return
        if costs.search <= by_moves:
            index_node(tree, node_key(goal, frame), node)
            judge(worker, goal, frame, ply, node, node.depth + 2 if node.depth else 1)
            generate_frame_moves(worker, frame)
            costs = costs_at(goal, frame, ply, node)
        elif not node.count:
            expand(tree, goal, &costs, frame, node)
        else:
            children, rival = &tree.nodes[node.first], costs.search
            chosen = most_proving_child(children, node.count, attacks, &rival)
            # Going well past the rival saves switching back and forth, where each move is a node.
            child_limit = min(limit, 2 * rival - rival // 16)
            child_limit -= 0 if attacks else by_moves - children[chosen].proof
            work_on(
                worker, goal, enter_child(worker, frame, ply, chosen), ply + 1, &children[chosen],
                child_limit,
            )
    node.proof = 0 if node.holds else DISPROVEN


cdef int proving_move(const ProofTree* tree, const ProofNode* node) noexcept nogil:
    """-1 if there is none."""
    cdef int i
    for i in range(node.count):
        if not tree.nodes[node.first + i].proof:
            return i
    return -1


cdef bint confirm(
    Worker* worker, Goal* goal, Frame* frame, int ply, ProofNode* node, bint marks
) noexcept nogil:
    """Walk a proof, and judge its ends again at depth; or, with `marks`, put it in the table.

    An end that fails is open again, and so is the way to it.
    """
    cdef ProofTree* tree = worker.proof_tree
    cdef bint attacks = is_attacking(goal, frame), holds
    cdef int i, chosen, score, depth
    cdef Frame* child
    if worker.nodes >= worker.next_poll:
        poll(worker)
    if node.proof or worker.stopped:
        return False
    if has_ended(worker, frame, ply, &score, False):
        holds = node.holds = (score if attacks else -score) > goal.score
        node.is_lost = not holds
    elif node.first and not node.count:
        holds = confirm(worker, goal, frame, ply, &tree.nodes[node.first], marks)
    elif node.holds:
        if not marks and not frame.must_capture:
            depth = max(<int>node.depth, goal.depth - CONFIRMING_REDUCTION, 1)
            judge(worker, goal, frame, ply, node, depth)
        holds = node.holds
    else:
        generate_frame_moves(worker, frame)
        chosen = proving_move(tree, node) if attacks else 0
        holds = chosen >= 0
        for i in range(chosen, chosen + 1 if attacks else node.count):
            if holds:
                child = enter_child(worker, frame, ply, i)
                holds = confirm(worker, goal, child, ply + 1, &tree.nodes[node.first + i], marks)
        if holds and marks:
            keep_combination(worker, frame, frame.moves.moves[chosen] if attacks else 0)
    node.proof = not holds
    return holds and not worker.stopped


cdef uint32_t add_root(
    Worker* worker, const Goal* goal, Frame* frame, int first
) noexcept nogil:
    """0 if there is no room. At ply 0 only the root moves from `first` on take part."""
    cdef ProofTree* tree = worker.proof_tree
    cdef uint32_t index = add_nodes(tree, 1)
    cdef ProofNode* root = &tree.nodes[index]
    cdef int i, place
    generate_frame_moves(worker, frame)
    if not index or frame.moves.count > MOST_CHILDREN:
        return 0
    # The main search has just judged this position and its moves.
    root.is_seen, root.depth, root.proof, root.deficit = True, MAX_DEPTH, 16, ROOT_DEFICIT
    cdef Costs costs = costs_at(goal, frame, goal.ply, root)
    expand(tree, goal, &costs, frame, root)
    for i in range(root.count):
        tree.nodes[root.first + i].depth = 0 if frame.must_capture else MAX_DEPTH
        place = first
        while place < worker.root_count and worker.root_moves[place].move != frame.moves.moves[i]:
            place += 1
        if place == worker.root_count and not goal.ply:
            tree.nodes[root.first + i].proof = DISPROVEN
    return index if root.count else 0


cdef inline uint64_t hunt_budget(const Worker* worker, int ply) noexcept nogil:
    """The most nodes that a position on the best line may have had by now.

    Most combinations are found early, so the share tapers off in a long search. And in a very short
    one, depth is worth more.
    """
    if worker.job.node_limit <= RESERVED_NODES:
        return 0
    # Each line has its own hunts.
    cdef uint64_t nodes = worker.nodes // worker.job.line_count
    cdef uint64_t early = min(
        nodes - min(nodes, <uint64_t>FIRST_HUNT_NODES), worker.job.node_limit - RESERVED_NODES
    )
    cdef uint64_t taper = REPLY_TAPER_NODES if ply else ROOT_TAPER_NODES
    early = taper * early // (taper + early)
    if ply:
        return (200 * early + 3 * nodes) // (1000 * ply * ply * ply)
    return (60 * early + 3 * nodes) // 100


cdef inline uint32_t proof_limit(uint64_t budget, const Position* position) noexcept nogil:
    """Past this proof number a hunt gives up for now, so a dull position costs next to nothing.

    The wins that are hardest to prove end in an ending, so few pieces get a higher limit.
    """
    cdef int surplus = max(0, popcount(position.own | position.opp) - 16)
    return exp2_sixteenths(36 + 3 * log2_sixteenths(<int>min(budget, 1 << 26)) // 8 - surplus)


cdef PackedMove find_combination(
    Worker* worker, Frame* frame, int ply, int first, int depth, int* score
) noexcept nogil:
    """For a position on the best line: a move that starts a combination, or 0.

    The combination is worth more than `score`, which is raised to the least that it is worth.
    At the root, only the moves from `first` on count.
    """
    cdef ProofTree* tree = worker.proof_tree
    cdef uint64_t before = worker.nodes
    cdef PackedMove found = 0
    cdef Goal goal
    if not worker.job.hunts or tree == NULL or worker.stopped or may_be_in_tables(worker, frame):
        return 0
    if ply > LAST_HUNT_PLY or depth < FIRST_HUNT_DEPTH or score[0] > THEORETICAL // 2:
        return 0
    cdef uint64_t budget = hunt_budget(worker, ply)
    if budget < SMALLEST_BUDGET:
        return 0
    goal.attacker, goal.ply, goal.depth = frame.position.side, ply, min(depth, MAX_DEPTH - 1)
    goal.score = max(score[0] + GOAL_MARGIN, LOWEST_GOAL)
    goal.salt = scrambled(2 * ((goal.score + WIN) // GOAL_STEP) + goal.attacker + 1)
    cdef Hunt* hunt = hunt_for(tree, node_key(&goal, frame) + (0 if ply else 1 + first))
    cdef bint has_proof = hunt.root and not tree.nodes[hunt.root].proof
    if hunt.nodes + SMALLEST_BUDGET // 2 >= budget and not has_proof:
        return 0
    goal.node_limit = worker.nodes + budget - min(budget, hunt.nodes)
    if not hunt.root:
        hunt.root = add_root(worker, &goal, frame, first)
    cdef ProofNode* root = &tree.nodes[hunt.root]
    while hunt.root and not found and not worker.stopped:
        work_on(worker, &goal, frame, ply, root, proof_limit(budget, &frame.position))
        if root.proof:
            break
        goal.worth = WIN
        if confirm(worker, &goal, frame, ply, root, False):
            if confirm(worker, &goal, frame, ply, root, True):
                found, score[0] = frame.moves.moves[proving_move(tree, root)], goal.worth
    hunt.nodes += worker.nodes - before
    if tree.is_full:
        empty_tree(tree)
    return found
