"""The quick way through most of a file: move numbers, simple moves, marks and simple comments.

It stops at anything else, which the parser then reads token by token to the same effect.
"""

cimport cython

cdef enum:
    FEW_COMMENTS = 8  # more at one move are for the parser, which has the limit


@cython.final
@cython.no_gc  # variations form a tree, so there are no cycles
@cython.freelist(256)
cdef class Written:
    """A move as the text gives it, with all that is written around it."""

    cdef public str text
    cdef public Py_ssize_t line
    cdef public int count  # twice its move number, plus one for "12..."; 0 without a number
    cdef public str before  # the words outside braces between the previous move and this one
    cdef public str mark
    cdef public tuple nags
    cdef public tuple comments
    cdef public tuple branches  # a Sketch for each pair of parentheses after it
    cdef public tuple setup  # a FEN from which the line goes on, and its line in the file

    def __cinit__(self, str text not None, Py_ssize_t line, int count=0):
        self.text, self.line, self.count = text, line, count
        self.before = self.mark = ""
        self.nags = self.comments = self.branches = ()

    def copy(self):
        cdef Written other = Written(self.text, self.line, self.count)
        other.before, other.mark, other.nags = self.before, self.mark, self.nags
        other.comments, other.branches, other.setup = self.comments, self.branches, self.setup
        return other


cdef inline Py_UCS4 at(str text, Py_ssize_t index) noexcept:
    """The end of the text reads as a line end."""
    return text[index] if index < len(text) else <Py_UCS4>10


cdef inline Py_ssize_t after_blanks(str text, Py_ssize_t index) noexcept:
    while index < len(text) and text[index] in " \t\n":
        index += 1
    return index


cdef inline Py_ssize_t after_digits(str text, Py_ssize_t index, int most, int* value) noexcept:
    cdef Py_ssize_t stop = index + most
    value[0] = 0
    while index < stop and "0" <= at(text, index) <= "9":
        value[0] = 10 * value[0] + <int>at(text, index) - 48
        index += 1
    return index


cdef Py_ssize_t after_number(str text, Py_ssize_t start, int* count) noexcept:
    """`start` if there is no move number here, or one that may begin a game."""
    cdef int number
    cdef Py_ssize_t end = after_digits(text, start, 3, &number)
    count[0] = 0
    if number <= 1 or at(text, end) != ".":
        return start
    count[0] = 2 * number + (at(text, end + 1) == ".")
    while at(text, end) == ".":
        end += 1
    return after_blanks(text, end)


cdef Py_ssize_t after_move(str text, Py_ssize_t start) noexcept:
    """`start` if what is here is no move, may be a result, or may go on after a space."""
    cdef int origin, square = 0
    cdef Py_ssize_t end = after_digits(text, start, 2, &origin)
    cdef Py_UCS4 following
    cdef bint is_padded
    if not origin:
        return start
    while at(text, end) in "-x:":
        is_padded = at(text, end) != ":" and at(text, end + 1) == " "
        end = after_digits(text, end + 1 + is_padded, 2, &square)
        if not square or origin == square == 1:
            return start
    following = at(text, after_blanks(text, end))
    if not square or at(text, end) not in " \t\n!?(){" or following in "-x:X" or following > "~":
        return start
    return end


cdef Py_ssize_t after_comment(str text, Py_ssize_t start) noexcept:
    cdef Py_ssize_t end
    for end in range(start + 1, len(text)):
        if text[end] in "{}｛｝":
            return end + 1 if text[end] == "}" else start
    return start


def texts_of(list moves not None):
    return [(<Written?>move).text for move in moves]


def annotated(list moves not None):
    """The moves that have anything written after them, each with its index."""
    cdef Written move
    found = []
    for index in range(len(moves)):
        move = <Written?>moves[index]
        if move.mark or move.nags or move.comments or move.branches or move.setup:
            found.append((index, move))
    return found


def is_numbered_in_step(list moves not None):
    """Whether the moves are numbered from 1, in pairs, as far as they have numbers."""
    cdef Py_ssize_t index
    cdef int count
    for index in range(len(moves)):
        count = (<Written?>moves[index]).count
        if count and count >> 1 != 1 + (index >> 1):
            return False
    return True


def scan_plain(
    str text not None, Py_ssize_t column, list moves not None, Py_ssize_t line, int first_count
):
    """Add to a list that has a move already. Returns the column after the last thing read.

    `first_count` is that of a move number which was read just before, or 0.
    """
    cdef Py_ssize_t done = max(column, 0), start, end
    cdef int count
    cdef Written move
    while (start := after_blanks(text, done)) < len(text):
        if text[start] == "{" and not first_count:
            end = after_comment(text, start)
            if end == start or not add_comment(moves, text[start + 1:end - 1].strip()):
                return done
        else:
            if first_count:
                count, first_count = first_count, 0
            else:
                start = after_number(text, start, &count)
            if (end := after_move(text, start)) == start:
                return done
            move = Written.__new__(Written, text[start:end], line, count)
            start = end
            while at(text, end) in "!?":
                end += 1
            move.mark = text[start:end]
            moves.append(move)
        done = end
    return start


cdef bint add_comment(list moves, str comment) except -1:
    if not moves:
        return False
    cdef Written move = <Written?>moves[len(moves) - 1]
    if move.branches or len(move.comments) >= FEW_COMMENTS:
        return False
    if comment:
        move.comments += (comment,)
    return True
