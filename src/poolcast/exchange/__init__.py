"""Entries in and out, as the files that people use."""
