"""Explanations that the help of several tabs shares."""

from poolcast.views.marks import LEGEND

OUTCOMES_EXPLAINED = (
    "The chances that the first team wins, of a draw, and that the second wins, after 90 minutes."
)
POINTS_EXPLAINED = f"With ~, what the pick earns on average. Once settled, what it earned: {LEGEND}."
LUCK_EXPLAINED = "What your settled picks could expect when you made them, and what they got."
