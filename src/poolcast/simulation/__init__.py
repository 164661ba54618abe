"""The Monte Carlo: score grids in, `Worlds` out."""
