"""Why a move is good or bad: facts read from the searched lines, and their words."""
