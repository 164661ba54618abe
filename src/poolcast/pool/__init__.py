"""A user's pool, and the use cases that both front ends call."""
