# The one door through which positions enter and leave the compiled code.

from damcore._core.position cimport (
    ALL_SWITCHES,
    BLACK,
    CROWNING_ROW,
    PLAYABLE,
    SMALL_BOARD,
    WHITE,
    Bitboard,
    Position,
)


cdef inline Position checked_position(int switches, tuple state) except *:
    """From (white, black, kings, turn). Raises ValueError if no board could look like that."""
    cdef Position position
    cdef Bitboard white, black, kings
    cdef int turn, board = switches & SMALL_BOARD
    white, black, kings, turn = state
    if (
        not (0 <= switches <= ALL_SWITCHES and 0 <= turn <= 1)
        or white & black
        or (white | black) & ~PLAYABLE[board]
        or kings & ~(white | black)
        or (white & CROWNING_ROW[board][WHITE] | black & CROWNING_ROW[board][BLACK]) & ~kings
    ):
        raise ValueError("these bitboards are not a position")
    position.own = white if turn == WHITE else black
    position.opp = black if turn == WHITE else white
    position.kings = kings
    position.side = turn
    position.switches = switches
    return position


cdef inline tuple state_of(const Position* position):
    if position.side == WHITE:
        return position.own, position.opp, position.kings, position.side
    return position.opp, position.own, position.kings, position.side
