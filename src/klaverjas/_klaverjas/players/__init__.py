"""The computer players, and contests between them."""
