"""A model, a tournament and a date put together."""
