# The memory of the proof-number search: a fixed pool of nodes, and an index for transpositions.
#
# Uses: nothing.

from libc.stdint cimport int16_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

cdef enum:
    NODE_BITS = 18
    TREE_NODES = 1 << NODE_BITS  # 4 MiB
    INDEX_SLOTS = 1 << 15
    HUNT_SLOTS = 1 << 8
    MOST_CHILDREN = 255
    DISPROVEN = 1 << 30


cdef struct ProofNode:
    uint32_t proof  # the proof number: the guessed cost of proving it, and 0 once it is proven
    # Its children, in the order of the move generator. Without a count, `first` is the node of a
    # transposition, or 0.
    uint32_t first
    uint8_t count
    uint8_t depth  # of its last alpha-beta search
    int16_t deficit  # by how much its score falls short of the goal
    uint8_t effort  # the logarithm of the nodes that its last search took
    uint8_t is_seen
    uint8_t holds  # the goal is reached here, without a further move
    uint8_t is_lost

cdef struct Hunt:
    # The search from one position for one goal, which goes on from depth to depth.
    uint64_t key
    uint64_t nodes  # spent so far
    uint32_t root  # 0 for none yet

cdef struct ProofTree:
    uint32_t used
    bint is_full
    uint64_t epoch  # part of every key in the index, so that emptying it takes no time
    Hunt hunts[HUNT_SLOTS]
    uint64_t index[INDEX_SLOTS]  # the high bits of a key, and a node
    ProofNode nodes[TREE_NODES]


cdef void empty_tree(ProofTree* tree) noexcept nogil:
    """The hunts remember what they have spent."""
    cdef int i
    tree.used, tree.is_full = 1, False
    tree.epoch += TREE_NODES
    for i in range(HUNT_SLOTS):
        tree.hunts[i].root = 0


cdef void forget_hunts(ProofTree* tree) noexcept nogil:
    memset(tree.hunts, 0, sizeof(tree.hunts))
    empty_tree(tree)


cdef inline Hunt* hunt_for(ProofTree* tree, uint64_t key) noexcept nogil:
    cdef Hunt* hunt = &tree.hunts[key % HUNT_SLOTS]
    if hunt.key != key:
        hunt[0] = Hunt(key, 0, 0)
    return hunt


cdef inline uint32_t add_nodes(ProofTree* tree, int count) noexcept nogil:
    """The first of so many blank ones, or 0 if the tree is full."""
    cdef uint32_t first = tree.used
    if first + count >= TREE_NODES:
        tree.is_full = True
        return 0
    tree.used += count
    memset(&tree.nodes[first], 0, count * sizeof(ProofNode))
    return first


cdef inline void index_node(ProofTree* tree, uint64_t key, const ProofNode* node) noexcept nogil:
    tree.index[key % INDEX_SLOTS] = (
        (key + tree.epoch) >> NODE_BITS << NODE_BITS | <uint64_t>(node - tree.nodes)
    )


cdef inline uint32_t find_node(const ProofTree* tree, uint64_t key) noexcept nogil:
    """0 if this position has none."""
    cdef uint64_t slot = tree.index[key % INDEX_SLOTS]
    return 0 if (slot ^ (key + tree.epoch)) >> NODE_BITS else slot % TREE_NODES
