"""The kinds of question, by the word that a rulebook uses for each."""

from poolcast.contest.questions.advancers import Advancers
from poolcast.contest.questions.answers import Answers
from poolcast.contest.questions.base import Question
from poolcast.contest.questions.closest_scores import ClosestScores
from poolcast.contest.questions.duels import Duels
from poolcast.contest.questions.group_order import GroupOrder
from poolcast.contest.questions.holdings import Holdings
from poolcast.contest.questions.jokers import Jokers
from poolcast.contest.questions.match_goals import MatchGoals
from poolcast.contest.questions.podium import Champion, Podium
from poolcast.contest.questions.predicted_table import PredictedTable
from poolcast.contest.questions.probabilities import Probabilities
from poolcast.contest.questions.reach import Reach
from poolcast.contest.questions.repeat_limit import RepeatLimit
from poolcast.contest.questions.round_bonus import RoundBonus
from poolcast.contest.questions.scores import Outcomes, Scores
from poolcast.contest.questions.survivor import Survivor
from poolcast.contest.questions.sweepstake import Sweepstake

KINDS: dict[str, type[Question]] = {
    "scores": Scores,
    "outcomes": Outcomes,
    "advancers": Advancers,
    "probabilities": Probabilities,
    "match_goals": MatchGoals,
    "closest_scores": ClosestScores,
    "duels": Duels,
    "jokers": Jokers,
    "round_bonus": RoundBonus,
    "repeat_limit": RepeatLimit,
    "group_order": GroupOrder,
    "reach": Reach,
    "podium": Podium,
    "champion": Champion,
    "answer": Answers,
    "holdings": Holdings,
    "table": PredictedTable,
    "survivor": Survivor,
    "sweepstake": Sweepstake,
}
