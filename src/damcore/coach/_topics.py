"""The kinds of error. Each fact that gives a reason belongs to one."""

# By topic: its name in English and Dutch, and the kinds of its facts.
TOPICS = {
    "allowed_shot": ("Allowed a shot", "Combinatie toegelaten", "allows_shot"),
    "lost_material": (
        "Lost material",
        "Materiaal verloren",
        "allows allows_slowly allows_midway long_run",
    ),
    "allowed_breakthrough": (
        "Allowed a breakthrough",
        "Doorbraak toegelaten",
        "allows_breakthrough allows_runaway allows_runaway_shot",
    ),
    "missed_shot": ("Missed a shot", "Combinatie gemist", "misses_shot"),
    "missed_material": (
        "Missed a win of material",
        "Materiaalwinst gemist",
        "misses misses_slowly misses_midway",
    ),
    "missed_breakthrough": (
        "Missed a breakthrough",
        "Doorbraak gemist",
        "misses_breakthrough misses_runaway misses_runaway_shot",
    ),
    "prevented": (
        "A move that a shot prevents",
        "Een zet die door een combinatie verhinderd is",
        "prevented unprevented",
    ),
    "endgame_theory": (
        "Endgame theory",
        "Eindspeltheorie",
        "draw_to_loss win_to_draw win_to_loss",
    ),
    "forced_loss": ("Lost by force", "Geforceerd verloren", "forced_loss forced_loss_line"),
    "missed_win": (
        "Missed a forced win",
        "Geforceerde winst gemist",
        "missed_win win_thrown_away",
    ),
    "allowed_draw": ("Allowed a draw", "Remise toegelaten", "draw_in_line game_over"),
    "development": ("Tempi and development", "Tempi en ontwikkeling", "development tempi"),
    "out_of_moves": ("Running out of moves", "Vastlopen", "out_of_moves"),
    "opposition": ("The opposition", "Oppositie", "opposition"),
    "outpost": ("A weak outpost", "Een zwakke voorpost", "outpost"),
    "lock": (
        "Locked men",
        "Opsluitingen",
        "fork_lock chain_lock short_wing_lock long_wing_lock",
    ),
    "edge": ("Men on the edge", "Randschijven", "edge"),
    "left_behind": ("Men left behind", "Achtergebleven schijven", "left_behind"),
    "wings": ("The balance of the wings", "Het evenwicht van de vleugels", "wings"),
    "centre": ("The centre", "Het centrum", "centre"),
    "back_row": ("The back row", "De achterste rij", "back_row crown_man"),
    "long_diagonal": ("The long diagonal", "De lange lijn", "long_diagonal"),
}
TOPIC_OF_KIND = {kind: topic for topic, (*_, kinds) in TOPICS.items() for kind in kinds.split()}
