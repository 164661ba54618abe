"""Every number of a model that a user or the tuner can change."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal


def _number(default: float, low: float, high: float, group: str, step: float | None = None) -> Any:
    """`step` is a change that the tuner should think large."""
    return field(default=float(default), metadata={"range": (low, high), "group": group, "step": step})


@dataclass(frozen=True)
class ModelSettings:
    """docs/models.md says what each one means."""

    start_rating: float = _number(1500, 0, 10_000, "elo")
    k: float = _number(30, 1, 200, "elo", 15)
    k_by_competition: tuple[tuple[str, float], ...] = field(default=(), metadata={"group": "elo"})
    qualification_factor: float = _number(1, 0, 5, "elo")
    friendly_factor: float = _number(1, 0, 5, "elo", 0.5)
    finals_factor: float = _number(1, 0, 5, "elo", 0.8)
    margin: Literal["none", "eloratings", "power"] = field(default="eloratings", metadata={"group": "elo"})
    margin_power: float = _number(0.8, 0, 2, "elo", 0.4)
    home_advantage: float = _number(100, 0, 400, "elo", 60)
    home_at_neutral: bool = field(default=False, metadata={"group": "elo"})

    odm_rate: float = _number(0.08, 0.005, 0.5, "odm", 0.03)
    odm_friendly_factor: float = _number(0.8, 0.1, 2, "odm", 0.5)
    odm_smoothing: float = _number(0.5, 0.05, 5, "odm", 0.8)
    odm_home: float = _number(0.22, 0, 1, "odm", 0.3)

    strength_drift: float = _number(0.065, 0.005, 0.3, "bayes", 0.015)
    openness_drift: float = _number(0.017, 0.001, 0.2, "bayes")
    summer_drift: float = _number(0.05, 0, 0.3, "bayes", 0.02)
    summer_pull: float = _number(0, 0, 1, "bayes", 0.2)
    promotion_shift: float = _number(0, -0.3, 0.3, "bayes", 0.05)
    goal_trust: float = _number(1, 0.3, 3, "bayes", 0.2)
    friendly_weight: float = _number(0.9, 0.1, 2, "bayes", 0.3)
    steadiness: float = _number(0.7, 0, 3, "bayes")
    newcomer_slope: float = _number(0.7, 0, 1.5, "bayes")

    elo_weight: float = _number(0.8, 0, 3, "predictor", 0.1)
    goal_weight: float = _number(1, 0, 3, "predictor", 0.1)
    home_lead: float = _number(0.22, -0.5, 1, "predictor", 0.06)
    qualifier_slope: float = _number(1, 0.3, 2, "predictor", 0.15)
    draw_margin: float = _number(0.6, 0.05, 2, "predictor", 0.15)

    pace: float = _number(0, -2, 2, "goals", 0.1)
    openness_weight: float = _number(1, 0, 2, "goals", 0.25)
    home_pace: float = _number(0, -0.5, 0.5, "goals", 0.15)
    friendly_pace: float = _number(0, -1, 1, "goals", 0.15)
    finals_pace: float = _number(0, -1, 1, "goals", 0.15)
    knockout_pace: float = _number(0, -1, 1, "goals", 0.15)
    shared_goals: float = _number(0, 0, 1, "goals", 0.1)
    draw_boost: float = _number(0, -1, 1, "goals", 0.15)
    goalless_boost: float = _number(0, -1, 1, "goals", 0.15)
    rout_damping: float = _number(0, -0.5, 1, "goals", 0.1)
    extra_time_pace: float = _number(-1.1, -3, 0, "goals", 0.2)
    shootout_slope: float = _number(0, 0, 3, "goals", 0.5)

    def only(self, group: str) -> "ModelSettings":
        """With the settings of every other group at their defaults."""
        return ModelSettings(**{key: getattr(self, key) for key in ABOUT if ABOUT[key]["group"] == group})


ABOUT = {setting.name: setting.metadata for setting in fields(ModelSettings)}
