"""The course of play that both games share: tricks, deals, views and matches."""
