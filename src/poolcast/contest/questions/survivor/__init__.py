"""Last man standing."""

from poolcast.contest.questions.survivor.question import Survivor

__all__ = ["Survivor"]
