# Static scores of many positions, apart from any search.
#
# Uses: evaluation, network.

from libc.stdlib cimport calloc, free

from damcore._core.position cimport Position, position_key
from damcore._core.state cimport is_position


def evaluate_many(Network network, bytearray packed not None, double unit, double limit):
    """From an array of Position to an array of doubles: scores in `unit`s, within the limit."""
    cdef const Position* positions = <const Position*><char*>packed
    cdef size_t count = len(packed) // sizeof(Position), i
    cdef const Weights* weights = NULL
    cdef int score
    scores = bytearray(count * sizeof(double))
    cdef double* out = <double*><char*>scores
    for i in range(count):
        if not is_position(&positions[i]):
            raise ValueError("these bitboards are not a position")
    if network is not None:
        weights = &network.weights
    cdef Evaluator* evaluator = <Evaluator*>calloc(1, sizeof(Evaluator))
    if evaluator == NULL:
        raise MemoryError()
    with nogil:
        use_weights(evaluator, weights)
        for i in range(count):
            score = evaluate(evaluator, &positions[i], position_key(&positions[i]))
            out[i] = max(-limit, min(limit, score / unit))
    free(evaluator)
    return scores
