"""Matches, self-play and training."""
