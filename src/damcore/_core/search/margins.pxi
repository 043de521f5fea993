# The numbers that decide how much of the tree is left out, which `damcore tune` may change.
#
# Uses: nothing.

from damcore_support import catalogue
from damcore_support.checks import whole_number


cdef struct Margins:
    # In score units: a base, and so much for each ply of depth.
    int standing_base  # reverse futility: a static score this far above beta is enough
    int standing_per_ply
    int futile_base  # futility: a quiet move cannot make up for this much
    int futile_per_ply
    int probcut_base  # ProbCut: a shallow search this far above beta stands in for the deep one
    int probcut_per_ply
    int hopeless_base  # ProbCut below beta: so does one this far below it
    int hopeless_per_ply
    # All four grow, in 128ths.
    int growth_in_ending  # for each 16 pieces fewer than 24
    int growth_by_lead  # for each 256 units that the window is from level, up to 512
    int growth_by_contact  # for each four empty squares beyond five that both sides touch
    int growth_by_threat  # if the other side is about to capture
    # Of the depth, in percent.
    int probcut_depth
    int hopeless_depth
    # The reduction of a late move, in hundredths of a ply.
    int reduction_base
    int reduction_growth  # times the logarithms of the depth and of the move's place
    int reduction_on_best_line  # less
    int reduction_by_history  # less, for each 4,096 of its rank
    int reduction_by_deficit  # more, for each 128 units that the static score is below alpha
    int reduction_of_sacrifice  # more
    int reduction_in_ending  # more, for each 16 pieces fewer than 24
    int reduction_at_root  # less
    int history_bonus  # for each ply of depth
    int aspiration_window
    int threat_reach  # threat extension: one more ply for a threatened leaf this near to beta

# Each one's usual value, its lowest and its highest.
MARGINS = {
    "standing_base": (34, -60, 120),
    "standing_per_ply": (57, 5, 125),
    "futile_base": (23, -60, 120),
    "futile_per_ply": (41, 0, 120),
    "probcut_base": (-34, -100, 80),
    "probcut_per_ply": (17, 0, 60),
    "hopeless_base": (-19, -100, 80),
    "hopeless_per_ply": (21, 0, 60),
    "growth_in_ending": (16, -90, 120),
    "growth_by_lead": (25, -60, 150),
    "growth_by_contact": (18, -60, 120),
    "growth_by_threat": (61, -120, 240),
    "probcut_depth": (36, 10, 70),
    "hopeless_depth": (40, 10, 70),
    "reduction_base": (59, -150, 200),
    "reduction_growth": (46, 0, 110),
    "reduction_on_best_line": (150, -100, 300),
    "reduction_by_history": (80, 0, 300),
    "reduction_by_deficit": (202, 0, 500),
    "reduction_of_sacrifice": (2, -250, 250),
    "reduction_in_ending": (19, -200, 200),
    "reduction_at_root": (70, -200, 300),
    "history_bonus": (380, 8, 900),
    "aspiration_window": (8, 2, 54),
    "threat_reach": (156, 0, 700),
}


cdef Margins checked_margins(dict changed) except *:
    """The usual ones, but for those in `changed`."""
    margins = {name: values[0] for name, values in MARGINS.items()}
    for name, value in changed.items():
        if name not in MARGINS:
            message = catalogue._("there is no margin {name!r}: choose from {known}")
            raise ValueError(message.format(name=name, known=", ".join(MARGINS)))
        margins[name] = whole_number(name, value, *MARGINS[name][1:])
    return margins
