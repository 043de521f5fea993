"""From text with moves in it to legal moves: for PDN files, columns and typed lines alike."""
