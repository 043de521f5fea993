"""Draughts: playing, analysing and reviewing, and games into and out of the page."""
