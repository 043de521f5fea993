"""Advice and verdicts in words, as far as both games share them."""
