"""Entries in, from the shapes in which organisers hold them."""
