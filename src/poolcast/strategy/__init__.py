"""Choosing an entry for its chance to win."""
