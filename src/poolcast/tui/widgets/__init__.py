"""Widgets that draw the tables and charts of `views`."""
