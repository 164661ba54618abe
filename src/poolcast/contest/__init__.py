"""Rulebooks, entries, the kinds of question, and the one scorer."""
