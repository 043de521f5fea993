"""My games: what the page keeps of games, studies and card matches."""
