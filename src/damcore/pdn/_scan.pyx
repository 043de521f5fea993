"""The quick way through most of a file: move numbers, simple moves, marks and simple comments.

It stops at anything else, which the parser then reads token by token to the same effect.
"""

from damcore.pdn._game import Node

cdef enum:
    FEW_COMMENTS = 8  # more at one move are for the parser, which has the limit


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


cdef Py_ssize_t after_number(str text, Py_ssize_t start, int first, int plies) noexcept:
    """`start` if there is no move number here, or one that is out of place or may begin a game."""
    cdef int number
    cdef Py_ssize_t end = after_digits(text, start, 3, &number)
    if number <= 1 or at(text, end) != ".":
        return start
    if first and number - first != plies // 2 and number - first != (plies + 1) // 2:
        return start
    while at(text, end) == ".":
        end += 1
    return end


cdef Py_ssize_t after_move(str text, Py_ssize_t start) noexcept:
    """`start` if what is here is no move, may be a result, or may go on after a space."""
    cdef int origin, square = 0
    cdef Py_ssize_t end = after_digits(text, start, 2, &origin)
    cdef Py_UCS4 following
    if not origin:
        return start
    while at(text, end) in "-x:":
        end = after_digits(text, end + 1 + (at(text, end + 1) == " "), 2, &square)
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


def scan_plain(
    str text not None, Py_ssize_t column, list texts not None, list nodes not None, int first
):
    """Add to a line that has a move already. Returns the column of the first thing not read.

    Move numbers are checked against the `first`, unless that is 0.
    """
    cdef Py_ssize_t start = max(column, 0), end
    while (start := after_blanks(text, start)) < len(text):
        if text[start] == "{":
            end = after_comment(text, start)
            if end == start or not add_comment(nodes, text[start + 1:end - 1].strip()):
                break
        elif (end := after_number(text, start, first, len(texts))) == start:
            if (end := after_move(text, start)) == start:
                break
            move = text[start:end]
            start = end
            while at(text, end) in "!?":
                end += 1
            texts.append(move)
            nodes.append(Node(move, text[start:end]))
        start = end
    return start


cdef bint add_comment(list nodes, str comment) except -1:
    if not nodes:
        return False
    node = nodes[len(nodes) - 1]
    if node.variations or len(node.comments) >= FEW_COMMENTS:
        return False
    if comment:
        node.comments += (comment,)
    return True
