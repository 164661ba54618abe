"""The contestants of a pool, known and imagined, and their ranking."""
