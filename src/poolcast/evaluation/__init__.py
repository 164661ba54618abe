"""Scoring and tuning forecasts."""
