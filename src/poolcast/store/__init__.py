"""A pool's folder, and the snapshot of it on one day."""
