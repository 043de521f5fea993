# Solving one slice: all positions with the men of the base on given squares.
#
# Men only go forwards, so their moves lead to slices that are finished. Within the slice the
# results spread from word to word by the moves of the kings and the rover, until none changes.
#
# Uses: jumps, placements, planes.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from damcore._core.position cimport SHORT_KINGS, Bitboard, stepped
from native_platform cimport atomic_load

cdef enum:
    MOST_STEPS = 2 * MAX_TABLE_PIECES

cdef Base NO_PIECES


cdef struct Layout:
    # The bases of one material. A base's index is made of its groups' ranks, the last fastest.
    int rover
    uint64_t counts[GROUPS]
    uint64_t strides[GROUPS]
    Bitboard* sets[GROUPS]  # by rank
    Word* words[2]  # by side to move

cdef struct Undecided:
    # The rover's squares without a result yet, and those of them where no move of a man is safe.
    Bitboard open
    Bitboard cornered

cdef struct Slice:
    Shop* shop
    const Layout* layout
    uint64_t start  # of its words
    uint64_t size
    Undecided* undecided[2]  # by side to move
    uint8_t* stale[2]  # whether a word must be looked at again


cdef inline bint base_at(const Layout* layout, uint64_t index, Base* base) noexcept nogil:
    """False if its pieces collide."""
    cdef uint32_t rest = index  # which divides sooner
    cdef Bitboard seen = 0, twice = 0
    cdef int group
    for group in range(GROUPS - 1, -1, -1):
        base.groups[group] = layout.sets[group][rest % <uint32_t>layout.counts[group]]
        rest //= <uint32_t>layout.counts[group]
        twice |= seen & base.groups[group]
        seen |= base.groups[group]
    return not twice


cdef inline int step_of_man(int side, int which) noexcept nogil:
    return STEPS[2 * (1 - side) + which]


cdef void enter_crownings(
    Shop* shop, const Layout* layout, const Stored* crowned, int turn, uint64_t index
) noexcept nogil:
    """Until its slice is solved, a word holds where a crowning wins, and where one is safe."""
    cdef Choices choices = Choices(0, 0, 0)
    cdef Bitboard targets, target, squares
    cdef Base base, after
    cdef Word word
    cdef int which, step
    if not base_at(layout, index, &base):
        return
    for which in range(2):
        step = step_of_man(turn, which)
        targets = crowning_row(shop, turn) & empty_in(shop, &base)
        if layout.rover == turn:
            word = finished_word(shop, crowned, &base, turn ^ 1, turn | KINGS, targets)
            word = Word(stepped(word.won, -step), stepped(word.lost, -step))
            add_choice(&choices, stepped(targets, -step), word)
        targets &= stepped(base.groups[turn], step)
        while targets:
            target = targets & (0 - targets)
            targets ^= target
            after = base
            after.groups[turn] ^= stepped(target, -step)
            after.groups[turn | KINGS] |= target
            squares = rover_squares(shop, &base, layout.rover) & ~target
            word = finished_word(shop, crowned, &after, turn ^ 1, layout.rover, squares)
            add_choice(&choices, squares, word)
    layout.words[turn][index] = Word(choices.winning, choices.safe)


cdef void start_slice(Slice* part, int turn) noexcept nogil:
    """Enter the captures, and the moves of men that do not crown."""
    cdef const Layout* layout = part.layout
    cdef Word* words = layout.words[turn] + part.start
    cdef const Word* stepped_to[MOST_STEPS]
    cdef Bitboard targets[MOST_STEPS]
    cdef Bitboard men, man, squares
    cdef Choices captures, steps
    cdef Base base
    cdef uint64_t i
    cdef int count = 0, which
    base_at(layout, part.start, &base)
    men = base.groups[turn]
    while men:
        man = men & (0 - men)
        men ^= man
        for which in range(2):
            targets[count] = stepped(man, step_of_man(turn, which)) & ~base.groups[turn]
            if targets[count] & rover_squares(part.shop, &NO_PIECES, turn):
                stepped_to[count] = layout.words[turn ^ 1] + part.start + layout.strides[turn] * (
                    group_rank(part.shop, turn, base.groups[turn] ^ man ^ targets[count])
                    - group_rank(part.shop, turn, base.groups[turn])
                )
                count += 1
    for i in range(part.size):
        part.undecided[turn][i], part.stale[turn][i] = Undecided(0, 0), False
        if not base_at(layout, part.start + i, &base) or atomic_load(&part.shop.stop):
            continue
        squares = rover_squares(part.shop, &base, layout.rover)
        captures = captures_of(part.shop, &base, turn, layout.rover, squares)
        squares &= ~captures.any
        steps = Choices(0, words[i].won & squares, words[i].lost)
        for which in range(count):
            if not targets[which] & occupied_by(&base):
                add_choice(&steps, squares & ~targets[which], stepped_to[which][i])
        words[i] = Word(captures.winning | steps.winning, captures.any & ~captures.safe)
        squares &= ~steps.winning
        part.undecided[turn][i] = Undecided(squares, squares & ~steps.safe)
        part.stale[turn][i] = squares != 0


cdef inline Bitboard rover_origins(
    const Shop* shop, int rover, Bitboard targets, Bitboard empty
) noexcept nogil:
    cdef bint flies = not shop.switches & SHORT_KINGS
    if not targets:
        return 0
    if not rover & KINGS:
        return stepped(targets, -step_of_man(rover, 0)) | stepped(targets, -step_of_man(rover, 1))
    return (
        open_line(targets, 5, empty, flies) | open_line(targets, 6, empty, flies)
        | open_line(targets, -5, empty, flies) | open_line(targets, -6, empty, flies)
    )


cdef inline Choices moves_within(
    const Slice* part, const Base* base, int turn, uint64_t i, Bitboard squares
) noexcept nogil:
    cdef const Layout* layout = part.layout
    cdef const Word* after = layout.words[turn ^ 1] + part.start + i
    cdef int group = turn | KINGS, direction
    cdef Bitboard empty = empty_in(part.shop, base), kings = base.groups[group], king, here, free
    cdef Choices choices = Choices(0, 0, 0)
    if layout.rover & 1 == turn:
        free = rover_squares(part.shop, base, layout.rover)
        choices.winning = squares & rover_origins(part.shop, layout.rover, after.lost, empty)
        choices.safe = rover_origins(part.shop, layout.rover, free & ~after.won, empty)
    after -= layout.strides[group] * group_rank(part.shop, group, kings)
    while kings:
        king = kings & (0 - kings)
        kings ^= king
        for direction in range(4):
            here, free = stepped(king, STEPS[direction]) & empty, squares
            while here:
                free &= ~here
                add_choice(&choices, free, after[
                    layout.strides[group]
                    * group_rank(part.shop, group, base.groups[group] ^ king ^ here)
                ])
                if part.shop.switches & SHORT_KINGS:
                    break
                here = stepped(here, STEPS[direction]) & empty
    return choices


cdef inline void pass_back(
    Slice* part, const Base* base, int mover, uint64_t i, Word fresh
) noexcept nogil:
    """A word has new results, which matter to the words from which `mover` can get there."""
    cdef const Layout* layout = part.layout
    cdef int group = mover | KINGS
    cdef Bitboard kings = base.groups[group], king, origins
    cdef const Undecided* undecided = part.undecided[mover]
    cdef uint64_t earlier
    if layout.rover & 1 == mover and (fresh.lost or undecided[i].cornered):
        part.stale[mover][i] = True
    i -= layout.strides[group] * group_rank(part.shop, group, kings)
    while kings:
        king = kings & (0 - kings)
        kings ^= king
        origins = rover_origins(part.shop, group, king, empty_in(part.shop, base))
        while origins:
            earlier = i + layout.strides[group] * group_rank(
                part.shop, group, base.groups[group] ^ king ^ origins & (0 - origins)
            )
            origins &= origins - 1
            part.stale[mover][earlier] |= (
                fresh.lost & undecided[earlier].open | fresh.won & undecided[earlier].cornered
            ) != 0


cdef bint sweep(Slice* part, int turn) noexcept nogil:
    """Returns whether anything changed."""
    cdef Word* words = part.layout.words[turn] + part.start
    cdef uint8_t* stale = part.stale[turn]
    cdef Undecided* undecided
    cdef Choices choices
    cdef Word fresh
    cdef Base base
    cdef bint changed = False
    cdef uint64_t i
    for i in range(part.size):
        if not stale[i] or atomic_load(&part.shop.stop):
            continue
        stale[i], undecided = False, part.undecided[turn] + i
        base_at(part.layout, part.start + i, &base)
        choices = moves_within(part, &base, turn, i, undecided.open)
        fresh = Word(choices.winning, undecided.cornered & ~choices.safe)
        if fresh.won | fresh.lost:
            changed = True
            words[i] = Word(words[i].won | fresh.won, words[i].lost | fresh.lost)
            undecided.open &= ~(fresh.won | fresh.lost)
            undecided.cornered &= undecided.open
            pass_back(part, &base, turn ^ 1, i, fresh)
    return changed


cdef void solve_slice(Slice* part) noexcept nogil:
    start_slice(part, 0)
    start_slice(part, 1)
    while sweep(part, 0) + sweep(part, 1):
        pass
