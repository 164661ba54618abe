"""The two ways to change a rulebook: a form, and its text."""
