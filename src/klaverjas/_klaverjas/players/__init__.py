"""The computer players, the solver, and how they are measured."""
