"""Bonus questions: `terms` are their keys, `question` asks and pays, `subjects` forecasts and settles."""

from poolcast.contest.questions.answers.question import Answers, NearMiss

__all__ = ["Answers", "NearMiss"]
