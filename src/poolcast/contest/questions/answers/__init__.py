"""Bonus questions: `question` asks and pays, `subjects` forecasts and settles, `facts` reads the worlds."""

from poolcast.contest.questions.answers.question import Answers, NearMiss

__all__ = ["Answers", "NearMiss"]
