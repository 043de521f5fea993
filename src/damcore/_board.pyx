"""The part of Board and Move that a tree walk from Python touches."""

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.string cimport memcpy

from damcore._movegen cimport generate_any_captures, generate_moves, must_capture
from damcore._core.movelist cimport MoveList, close_list, open_list
from damcore._core.position cimport (
    MOVE_ENDS,
    PackedMove,
    Position,
    captured_by,
    origin_of,
    position_key,
    same_position,
    scrambled,
    successor,
    target_of,
)
from damcore._core.state cimport checked_position, state_of

from damcore._rules.routes import routes
from damcore.variants import VARIANTS
from damcore_support.catalogue import _

ctypedef void (*Generator)(const Position*, MoveList*) noexcept nogil

# Games that differ only in their start have the same moves, and the first stands for them.
cdef dict VARIANT_WITH = {variant._switches: variant for variant in reversed(VARIANTS.values())}


@cython.final
@cython.freelist(256)
cdef class Move:
    """A legal move, from `Board.legal_moves` or `Board.parse_move`. `str(move)` is its notation.

    Moves are equal when they have the same ends and take the same pieces.
    """

    cdef PackedMove packed
    cdef Position before

    def __init__(self, *_arguments, **_options):
        raise TypeError(_("moves come from Board.legal_moves or Board.parse_move"))

    cdef object variant(self):
        return VARIANT_WITH[self.before.switches]

    @property
    def _variant(self):
        return self.variant()

    @property
    def from_square(self):
        return self.variant()._geometry.square_at[origin_of(self.packed)]

    @property
    def to_square(self):
        return self.variant()._geometry.square_at[target_of(self.packed)]

    @property
    def captured(self):
        """The squares of the pieces taken, ascending."""
        return self.variant()._geometry.squares_in(captured_by(self.packed))

    @property
    def path(self):
        """The squares on which the piece lands, in order; the last is `to_square`."""
        return next(self.routes())

    def hub(self):
        """As the Hub protocol writes it: from, to, then the captured squares."""
        squares = (self.from_square, self.to_square, *self.captured)
        return ("x" if captured_by(self.packed) else "-").join(map(str, squares))

    def routes(self):
        """Every `path` by which these pieces can be taken; nearly always there is one."""
        return routes(
            self.variant(),
            state_of(&self.before),
            self.from_square,
            self.to_square,
            self.captured,
        )

    def _state_after(self):
        cdef Position after = successor(&self.before, self.packed)
        return state_of(&after)

    @property
    def _packed(self):
        return self.packed

    cdef bint shares_its_ends(self) except -1:
        cdef Move other
        for other in list_moves(&self.before, generate_moves):
            if other.packed != self.packed and (other.packed ^ self.packed) & MOVE_ENDS == 0:
                return True
        return False

    def __str__(self):
        if captured_by(self.packed) and self.shares_its_ends():
            return "x".join(map(str, (self.from_square, *self.path)))
        return f"{self.from_square}{'x' if captured_by(self.packed) else '-'}{self.to_square}"

    def __repr__(self):
        return f"<Move {self}>"

    def __eq__(self, other):
        if not isinstance(other, Move):
            return NotImplemented
        return (
            self.packed == (<Move>other).packed
            and self.before.switches == (<Move>other).before.switches
        )

    def __hash__(self):
        return hash(self.packed)

    def __reduce__(self):
        return _restore_move, (self.before.switches, state_of(&self.before), self.packed)


cdef inline Move new_move(const Position* before, PackedMove packed):
    cdef Move move = Move.__new__(Move)
    move.packed = packed
    move.before = before[0]
    return move


cdef list list_moves(const Position* position, Generator generate):
    cdef MoveList moves
    cdef int i
    open_list(&moves)
    try:
        generate(position, &moves)
        if moves.out_of_memory:
            raise MemoryError()
        return [new_move(position, moves.moves[i]) for i in range(moves.count)]
    finally:
        close_list(&moves)


cdef Move legal_move(const Position* position, PackedMove packed):
    cdef MoveList moves
    cdef int i
    open_list(&moves)
    try:
        generate_moves(position, &moves)
        if moves.out_of_memory:
            raise MemoryError()
        for i in range(moves.count):
            if moves.moves[i] == packed:
                return new_move(position, packed)
    finally:
        close_list(&moves)
    raise ValueError(_("the stored move is not legal in its position"))


def _restore_move(int switches, tuple state, PackedMove packed):
    if switches not in VARIANT_WITH:
        raise ValueError(_("the stored move is of an unknown variant"))
    cdef Position position = checked_position(switches, state)
    return legal_move(&position, packed)


def legal_moves_in(int switches, tuple state):
    cdef Position position = checked_position(switches, state)
    return list_moves(&position, generate_moves)


def any_captures_in(int switches, tuple state):
    cdef Position position = checked_position(switches, state)
    return list_moves(&position, generate_any_captures)


def unpack_line(int switches, tuple state, packed_moves):
    """The moves of a line that starts in `state`. Raises ValueError if one is not legal."""
    cdef Position position = checked_position(switches, state)
    cdef PackedMove packed
    line = []
    for packed in packed_moves:
        line.append(legal_move(&position, packed))
        position = successor(&position, packed)
    return line


cdef struct Played:
    Position before
    PackedMove move


cdef class BoardCore:
    """A position and the moves that led to it. `Board` adds text and the draw rules."""

    cdef Position position
    cdef Played* history
    cdef Py_ssize_t length
    cdef Py_ssize_t capacity

    def __dealloc__(self):
        PyMem_Free(self.history)

    cdef int reserve(self, Py_ssize_t capacity) except -1:
        cdef void* larger = PyMem_Realloc(self.history, capacity * sizeof(Played))
        if larger == NULL:
            raise MemoryError()
        self.history = <Played*>larger
        self.capacity = capacity
        return 0

    def _set_up(self, int switches, tuple state):
        self.position = checked_position(switches, state)
        self.length = 0

    def _copy_from(self, BoardCore other not None):
        if other is not self:
            self.reserve(other.length + 16)
            if other.length:
                memcpy(self.history, other.history, other.length * sizeof(Played))
            self.position = other.position
            self.length = other.length

    def _state(self, Py_ssize_t plies_ago=0):
        """The State (_rules/geometry.py), now or earlier in the game."""
        if not 0 <= plies_ago <= self.length:
            raise IndexError(_("the game is not that long"))
        if plies_ago == 0:
            return state_of(&self.position)
        return state_of(&self.history[self.length - plies_ago].before)

    def key(self):
        """64 bits that are equal for equal positions, on every machine. The history is left out."""
        return scrambled(position_key(&self.position) + self.position.switches)

    @property
    def legal_moves(self):
        """A new list of the legal moves."""
        return list_moves(&self.position, generate_moves)

    @property
    def must_capture(self):
        return must_capture(&self.position)

    @property
    def ply(self):
        """The number of moves pushed since the set-up."""
        return self.length

    @property
    def move_stack(self):
        """A new list of the moves pushed since the set-up."""
        cdef Py_ssize_t i
        return [
            new_move(&self.history[i].before, self.history[i].move) for i in range(self.length)
        ]

    def push(self, move):
        """Play a Move or its text, and return the Move. An illegal one changes nothing."""
        cdef Move legal
        # A Move remembers the position it is legal in, so only others need looking up.
        if isinstance(move, Move) and same_position(&(<Move>move).before, &self.position):
            legal = <Move>move
        else:
            legal = self._resolve(move)
            if legal is None or not same_position(&legal.before, &self.position):
                raise ValueError(_("the position changed while the move was read"))
        if self.length == self.capacity:
            self.reserve(2 * self.capacity + 16)
        self.history[self.length].before = self.position
        self.history[self.length].move = legal.packed
        self.length += 1
        self.position = successor(&self.position, legal.packed)
        return legal

    def pop(self):
        """Take back the last move and return it. Raises IndexError if there is none."""
        if self.length == 0:
            raise IndexError(_("there is no move to take back"))
        self.length -= 1
        self.position = self.history[self.length].before
        return new_move(&self.position, self.history[self.length].move)


def pack_positions(list boards not None):
    """The positions of boards of one variant, as an array of the struct."""
    packed = bytearray(len(boards) * sizeof(Position))
    cdef Position* positions = <Position*><char*>packed
    cdef Py_ssize_t i
    for i in range(len(boards)):
        board = boards[i]
        if not isinstance(board, BoardCore):
            message = _("item {index}: expected a damcore.Board, not {kind}")
            raise ValueError(message.format(index=i, kind=type(board).__name__))
        positions[i] = (<BoardCore>board).position
        if positions[i].switches != positions[0].switches:
            raise ValueError(_("item {index} is of another variant than the first", index=i))
    return packed
