"""Dammen (international draughts) and American checkers."""
