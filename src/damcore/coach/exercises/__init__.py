"""Exercises: finding them in games, and laying them out."""
