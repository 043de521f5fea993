"""How the computer players of both games decide, and how they are measured."""
