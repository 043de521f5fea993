"""Advice, verdicts and their reasons."""
