"""Forecasts, entries and live standings for football prediction pools."""
