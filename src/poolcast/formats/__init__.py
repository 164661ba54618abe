"""Tournaments as data: fixtures, tables, and what has happened so far."""
