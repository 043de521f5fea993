"""Klaverjas deals as people type them: the contract in words, a trick to a line, and the score."""
