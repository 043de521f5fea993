"""Positions and moves as text: FEN, move notation and diagrams."""
