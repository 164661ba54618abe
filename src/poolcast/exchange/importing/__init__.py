"""Entries and leaderboards in, from the files and texts in which people hold them. Start at `reading`."""
