"""The sentence for each kind of fact."""

from damcore_support.catalogue import _

# `side` has the penalty after the move `this`, and less of it after `that`. `here` is what was
# counted in the one line; `there` and the fields that start with `other_` are of the other line.
POSITIONAL_PHRASES = {
    "development": _(
        "After {this} {side} loses development: the count of tempi ends at {tempi:+}, against "
        "{other_tempi:+} after {that}."
    ),
    "tempi": _(
        "The position is closed, so waiting moves count. After {this} {side} has fewer: the count "
        "of tempi ends at {tempi:+}, against {other_tempi:+} after {that}."
    ),
    "out_of_moves": _(
        "After {this} {side} runs out of moves: the number that lose no piece at once falls to "
        "{moves}, against {other_moves} after {that}."
    ),
    "opposition": _(
        "After {this} {opponent} gets the opposition ({on}): {side} is to move, and has no move "
        "that keeps the men. After {that} that is not so."
    ),
    "outpost": _(
        "After {this} {side} ends up with an outpost on {square} that can be attacked more often "
        "than defended, {attackers} against {defenders}; after {that} there is none such."
    ),
    "fork_lock": _("After {this} {side} ends up in a fork lock ({on}); after {that} not."),
    "chain_lock": _("After {this} {side} ends up in a chain lock ({on}); after {that} not."),
    "short_wing_lock": _(
        "After {this} {side} ends up in a right wing lock ({on}); after {that} not."
    ),
    "long_wing_lock": _(
        "After {this} {side} ends up in a left wing lock ({on}); after {that} not."
    ),
    "edge": _(
        "After {this} {side} ends up with more men on the edge: {here}, against {there} after "
        "{that}."
    ),
    "left_behind": _(
        "After {this} {side} ends up with more men left behind: {here}, against {there} after "
        "{that}."
    ),
    "wings": _(
        "After {this} the wings of {side} end up out of balance: {left} on the left and {right} on "
        "the right, against {other_left} and {other_right} after {that}."
    ),
    "centre": _(
        "After {this} {side} ends up with less of the centre: {here}, against {there} after {that}."
    ),
    "back_row": _(
        "After {this} {side} ends up with a weaker back row: {here}, against {there} after {that}."
    ),
    "crown_man": _(
        "After {this} {side} ends up without the golden piece on {on} (the kroonschijf); after "
        "{that} it stays."
    ),
    "long_diagonal": _(
        "After {this} {opponent} holds the long diagonal, with the king on {on}, and {side} has "
        "yet to cross it; after {that} {opponent} does not hold it."
    ),
    "long_run": _(
        "{this} costs material in the long run: {side} ends up with {own} against {theirs}, and "
        "after {that} with {other_own} against {other_theirs}."
    ),
    "misses_long_run": _(
        "{this} wins less in the long run: {side} ends up with {own} against {theirs}, and after "
        "{that} with {other_own} against {other_theirs}."
    ),
    "misplaced": _(
        "After {this} {side} ends up with a man on {square}, who would stand better on "
        "{other_square}, as after {that}."
    ),
    "bad_exchange": _(
        "{move} leads to an exchange after which {side} stands worse: {count} pieces stay on the "
        "board, against {other_count} after {that}."
    ),
    "missed_exchange": _(
        "{move} misses an exchange after which {side} stands better: {count} pieces stay on the "
        "board, against {other_count} after {that}."
    ),
    "compared": _("Compare the ends of {line} and of {better}."),
}

PHRASES = POSITIONAL_PHRASES | {
    # What an error allows.
    "allows": _("{move} allows {reply} and loses {net}: {line}."),
    "allows_shot": _("{move} allows the shot {reply} and loses {net}: {line}."),
    "allows_slowly": _(
        "{move} allows {reply} and loses {net}; with the best defence found, play goes {line}."
    ),
    "allows_midway": _("After {move} comes {line}."),
    "allows_breakthrough": _("{move} lets {side} break through to king on {square}: {line}."),
    "allows_runaway": _(
        "{move} lets {side} break through: after {line} the man on {square} cannot be stopped "
        "without a sacrifice."
    ),
    "allows_runaway_shot": _(
        "{move} allows a breakthrough with the sacrifice {reply}: after {line} the man on {square} "
        "cannot be stopped without a sacrifice."
    ),
    "prevented": _(
        "After {lead_in}, the natural {natural} is prevented by the shot {line}, which wins {net}."
    ),
    "unprevented": _(
        "{move} lets {opponent} play {natural}, which {that} would prevent by the shot {line}, "
        "winning {net}."
    ),
    "better_loses_less": _("{first} loses less, {net}: {line}."),
    "better_races": _("After {first} {opponent} gets through too, but so does {side}: {line}."),
    "better_delays": _("After {first} it takes {side} longer: {line}."),
    "ignores_threat": _("That was already the threat."),
    # What it misses. English prints nothing for {side:.0}; other languages may name the side.
    "misses": _("{move} misses {first}, which{side:.0} wins {net}: {line}."),
    "misses_shot": _("{move} misses the shot {first}, which wins {net}: {line}."),
    "misses_slowly": _(
        "{move} misses {first}, which{side:.0} wins {net} against the best defence found: {line}."
    ),
    "misses_midway": _("{move} misses {line}."),
    "misses_breakthrough": _("{move} misses a breakthrough to king on {square}: {line}."),
    "misses_runaway": _(
        "{move} misses a breakthrough: after {line} the man on {square} cannot be stopped without "
        "a sacrifice."
    ),
    "misses_runaway_shot": _(
        "{move} misses a breakthrough with the sacrifice {first}: after {line} the man on {square} "
        "cannot be stopped without a sacrifice."
    ),
    # In antidraughts.
    "forced_run": _("{move} lets {side} give away {given} by forced captures: {line}."),
    "missed_run": _("{move} misses {first}, which gives away {given} by forced captures: {line}."),
    # What a good move does.
    "wins": _("{first} wins {net}: {line}."),
    "wins_shot": _("{first} starts a shot that wins {net}: {line}."),
    "wins_slowly": _("{first} wins {net} against the best defence found: {line}."),
    "wins_midway": _("{side} goes on with {line}."),
    "wins_breakthrough": _("{first} leads to a breakthrough to king on {square}: {line}."),
    "wins_runaway": _(
        "{first} leads to a breakthrough: after {line} the man on {square} cannot be stopped "
        "without a sacrifice."
    ),
    "wins_runaway_shot": _(
        "{first} starts a combination that breaks through: after {line} the man on {square} cannot "
        "be stopped without a sacrifice."
    ),
    "winning_sacrifice": _("{first} is a winning sacrifice: {line}."),
    "gives_up": _("{move} gives up {net} after {line}; the search finds nothing clearly better."),
    "exchange": _("{first} exchanges {given} for {taken}: {line}."),
    "crowns": _("{move} makes a king."),
    "threatens": _("{move} threatens {line}, which wins {net}."),
    "threatens_breakthrough": _("{move} threatens {line}, with a king on {square}."),
    "threatens_runaway": _("{move} threatens to break through with {line}."),
    "parries": _("{move} parries the threat {line}, which would cost {net}."),
    "parries_breakthrough": _("{move} parries the threat {line}, with a king on {square}."),
    "parries_runaway": _("{move} parries the threat of a breakthrough with {line}."),
    # Details of a line.
    "best_defence": _("That is against the best defence found."),
    "trade": _("{side} gives {given} and takes {taken}."),
    "trade_takes": _("{side} takes {taken}."),
    "trade_gives": _("It costs {side} {given}."),
    "also_crowns": _("{side} also gets a king on {square}."),
    "also_runs": _(
        "{side} also breaks through: the man on {square} cannot be stopped without a sacrifice."
    ),
    "other_crowns": _("But {side} gets a king on {square}."),
    "other_runs": _(
        "But {side} is through too: the man on {square} cannot be stopped without a sacrifice."
    ),
    "majority": _(
        "The sacrifice uses the rule of the most pieces: {opponent} has to play {capture}, which "
        "takes {taken}."
    ),
    "worth": _(
        "The sacrifice uses the rule of the greatest worth: {opponent} has to play {capture}, "
        "which takes {taken}."
    ),
    # Captures and forced moves.
    "forced_capture": _("Capturing is compulsory: {move} takes {taken}."),
    "forced_majority": _("The capture of the most pieces is compulsory: {move} takes {taken}."),
    "forced_worth": _("The capture of the greatest worth is compulsory: {move} takes {taken}."),
    "chosen_capture": _("Capturing is compulsory, in one of {count} ways: {move} takes {taken}."),
    "only_move": _("{move} is the only legal move."),
    # Wins and draws.
    "forced_win": _("{side} wins by force within {moves}."),
    "forced_loss": _("After {move}, {side} wins by force within {moves}."),
    "forced_loss_line": _(
        "After {move}, {side} wins by force within {moves}, starting with {line}."
    ),
    "lost_anyway": _("{side} wins by force, whatever {opponent} plays."),
    "missed_win": _("{first} would have won by force within {moves}."),
    "forced_win_instead": _(
        "{move} keeps a winning position; {first} wins by force within {moves}."
    ),
    "draw_to_loss": _(
        "By the endgame tables, {move} turned a draw into a loss. The draw is held by {keepers}."
    ),
    "win_to_draw": _(
        "By the endgame tables, {move} turned a win into a draw. The win is kept by {keepers}."
    ),
    "win_to_loss": _(
        "By the endgame tables, {move} turned a win into a loss. The win is kept by {keepers}."
    ),
    "win_thrown_away": _("{move} throws away the win: {first} wins by force within {moves}."),
    "advantage_thrown_away": _(
        "A winning advantage is gone: {side}'s score falls from {best} to {played}."
    ),
    "drawn_ending": _("{move} lets {side} reach an ending that the tables give as a draw: {line}."),
    "misses_drawn_ending": _(
        "{move} misses {first}, which reaches an ending that the tables give as a draw: {line}."
    ),
    "draw_in_line": _("The game is heading for a draw ({rule}): {line}."),
    "draw_count": _("A draw is coming within {moves} ({rule})."),
    # When there is nothing to point at.
    "positional": _(
        "The search prefers another move ({played} against {best} for {side}), but the coach finds "
        "no reason that it can show on the board."
    ),
    "better": _("Better is {first}."),
    "quiet_best": _("{move} is a quiet move, and the engine's choice on positional grounds."),
    "plain_best": _("{move} is the engine's choice."),
    "lost_already": _("{side} was losing already, so {move} changes little; {first} resists more."),
    "playable": _("{move} keeps about the same chances as {first}, the engine's choice."),
}

# No longer said, but still recognised in a game that is reviewed again.
RETIRED_PHRASES = {
    "positional": _(
        "The difference is positional: the search finds no shot behind it ({played} against {best} "
        "for {side})."
    ),
    "deep": _(
        "The search expects this to cost material later on, but no short line shows it ({played} "
        "against {best} for {side})."
    ),
}
