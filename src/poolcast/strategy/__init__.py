"""Choosing an entry, and the field of rivals that it plays against."""
