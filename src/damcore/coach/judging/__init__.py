"""How much a move loses: the searches, and the verdict that follows from them."""
