"""How the players and coaches of both games decide, and how they are measured."""
