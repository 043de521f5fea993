"""The quick way through a line: moves whose two ends fit exactly one legal move.

Every other text is left to Board.parse_move, which has the rules of notation.
"""

from damcore._movegen cimport generate_moves
from damcore._movelist cimport MoveList, close_list, open_list
from damcore._position cimport MOVE_ENDS, PackedMove, Position, pack_move, successor
from damcore._state cimport checked_position, state_of

from damcore._geometry import GEOMETRIES

cdef enum:
    NUMBERS = 100  # of two digits
    NO_SQUARE = 63  # a bit on which no move starts or ends

cdef int BIT_OF[2][NUMBERS]

for geometry in GEOMETRIES:
    for number in range(NUMBERS):
        BIT_OF[geometry.index][number] = geometry.bit.get(number, 1 << 63).bit_length() - 1


cdef PackedMove ends_of(str text, int variant) except? 0:
    """For two numbers with a separator between them; otherwise ends that no move has."""
    cdef int[2] numbers = [0, 0]
    cdef int part = 0, digits = 0
    cdef Py_UCS4 character
    for character in text:
        if "0" <= character <= "9" and digits < 2:
            numbers[part] = 10 * numbers[part] + <int>character - 48
            digits += 1
        elif character in "-x:" and part == 0:
            part, digits = 1, 0
        elif character != " " or digits:
            return pack_move(NO_SQUARE, NO_SQUARE, 0)
    return pack_move(BIT_OF[variant][numbers[0]], BIT_OF[variant][numbers[1]], 0)


def play_plain(int variant, tuple state, list texts not None, Py_ssize_t start):
    """The packed moves of `texts[start:]` up to the first other one, and the state then."""
    cdef Position position = checked_position(variant, state)
    cdef MoveList moves
    cdef PackedMove ends, found = 0
    cdef int i, matches
    cdef Py_ssize_t index
    played = []
    open_list(&moves)
    try:
        for index in range(max(start, 0), len(texts)):
            ends = ends_of(texts[index], variant)
            generate_moves(&position, &moves)
            if moves.out_of_memory:
                raise MemoryError()
            matches = 0
            for i in range(moves.count):
                if moves.moves[i] & MOVE_ENDS == ends:
                    found = moves.moves[i]
                    matches += 1
            if matches != 1:
                break
            played.append(found)
            position = successor(&position, found)
    finally:
        close_list(&moves)
    return played, state_of(&position)
