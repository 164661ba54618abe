"""The legal entry with the most expected points."""
