# Move generation for other modules. The engine includes the source instead, so that it inlines.

from damcore._core.movelist cimport MoveList
from damcore._core.position cimport Position

# Replaces the contents of an open list. The only failure is `moves.out_of_memory`.
cdef void generate_moves(const Position* position, MoveList* moves) noexcept nogil

# As above, but every complete capture, also those that take too little or fly too far.
cdef void generate_any_captures(const Position* position, MoveList* moves) noexcept nogil

cdef bint must_capture(const Position* position) noexcept nogil
