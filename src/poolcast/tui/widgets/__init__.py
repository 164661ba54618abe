"""Widgets that draw the tables and charts of `pool.views`."""
