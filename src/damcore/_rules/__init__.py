"""The rules, as functions of a position. Legal moves come from `_movegen.pyx`."""
