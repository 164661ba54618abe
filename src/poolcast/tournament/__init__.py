"""Formats, tables and the simulator: score grids in, `Worlds` out."""
