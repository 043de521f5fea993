# The engine as one unit. Each part's head names those that it uses.

cdef extern from *:
    """
    #if defined(__GNUC__) && !defined(__clang__)
    /* These lengthen the chains that a search waits for, and cost it 3%. */
    #pragma GCC optimize("no-tree-reassoc", "no-tree-slp-vectorize", "no-tree-ter")
    #endif
    """

include "../_movegen.pyx"
include "scores.pxi"
include "perft.pxi"
include "evaluation/network.pxi"
include "evaluation/evaluation.pxi"
include "evaluation/batches.pxi"
include "search/transpositions.pxi"
include "tables/placements.pxi"
include "tables/pages.pxi"
include "tables/endgames.pxi"
include "tables/retrograde.pxi"
include "search/margins.pxi"
include "search/proof_tree.pxi"
include "search/worker.pxi"
include "search/memory.pxi"
include "search/counts.pxi"
include "search/endgame_scores.pxi"
include "search/ordering.pxi"
include "search/pruning.pxi"
include "search/sharing.pxi"
include "search/tree.pxi"
include "search/search.pxi"
include "search/proof_costs.pxi"
include "search/combinations.pxi"
include "search/proof.pxi"
include "search/deepening.pxi"
include "search/teamwork.pxi"
include "search/distances.pxi"
include "search/verdicts.pxi"
include "search/searcher.pxi"
include "search/remote.pxi"
include "training/game.pxi"
include "training/openings.pxi"
include "training/selfplay.pxi"
