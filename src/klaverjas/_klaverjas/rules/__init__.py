"""Bidding, deals, views and matches."""
