"""Reading what callers give and people type: cards, seats, numbers and JSON objects."""
