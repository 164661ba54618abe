"""Forecasts, entries and live standings for football prediction pools."""

__version__ = "0.2.0"
