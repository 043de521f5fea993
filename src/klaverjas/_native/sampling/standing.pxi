# What the score of a deal is worth to a side that plays to win the match.
# Uses: position, rules, worlds.

cdef enum:
    SCORED = 1
    NAT, TAKES_TRICK, ROEM_WON, ROEM_LOST, MAKES_PIT, WINS_MATCH, ROEM_GIVEN, TAKEN_LATER

# Between equal sides: the standard deviation of a deal's difference, and a side's mean score.
cdef double DEAL_SPREAD = 165
cdef double DEAL_SCORE = 105
# Where the match is safe or lost, the points of the deal still tell the cards apart.
cdef double POINTS_SHARE = 0.02
# For a coach, whose value is the chance that it shows, they only break ties.
cdef double TIE_BREAK = 1e-9


cdef struct Standing:
    # With neither `deals_left` nor `target`, the deal is played for its own score.
    int ours
    int theirs
    int deals_left    # this one included
    int target
    bint for_coach


cdef Standing standing_from(tuple fields, bint for_coach):
    cdef int ours, theirs, deals_left, target
    ours, theirs, deals_left, target = fields
    return Standing(ours, theirs, max(deals_left, 0), max(target, 0), for_coach)


cdef double deals_to_come(const Standing* standing, double highest) noexcept nogil:
    """After this deal, if it leaves the side in front with `highest`."""
    if not standing.target:
        return standing.deals_left - 1
    return 0 if highest >= standing.target else max((standing.target - highest) / DEAL_SCORE, 1)


cdef double chance_to_win(const Standing* standing, int score, int written) noexcept nogil:
    """If this side scores `score` more than the other, of `written` together. A tie is half."""
    cdef double ours = standing.ours + (written + score) / 2.0
    cdef double theirs = standing.theirs + (written - score) / 2.0
    cdef double deals = deals_to_come(standing, max(ours, theirs))
    if not deals:
        return 0.5 * (ours >= theirs) + 0.5 * (ours > theirs)
    return erfc((theirs - ours) / (DEAL_SPREAD * sqrt(2 * deals))) / 2


cdef void add_score(
    Outcome* outcome, const Standing* standing, const Position* end, int seat, int makers_value,
    double share,
) noexcept nogil:
    """Counts a makers' score for `share` of the outcome. `end` tells how much roem fell."""
    cdef int score = for_seat(end, seat, makers_value)
    cdef int written = max(written_in_all(end), makers_value)
    cdef double value = score, chance, deals
    if standing.deals_left or standing.target:
        chance = chance_to_win(standing, score, written if makers_value > 0 else -makers_value)
        outcome.facts[WINS_MATCH] += share * chance
        # Scaled so that, in an even match, a point is worth about a point.
        deals = deals_to_come(standing, max(standing.ours, standing.theirs) + DEAL_SCORE)
        value = chance * DEAL_SPREAD * sqrt(2 * M_PI * max(deals, 1)) + POINTS_SHARE * score
        if standing.for_coach:
            value = chance + TIE_BREAK * score
    outcome.facts[VALUE] += share * value
    outcome.facts[SCORED] += share * score
    outcome.facts[NAT] += share * (makers_value < 0)
