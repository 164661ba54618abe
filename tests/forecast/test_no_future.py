"""Nothing that is dated after a forecast's day changes it."""

from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest
from making import write_rows

from poolcast.forecast.forecast import Forecast
from poolcast.forecast.settings import Settings
from poolcast.formats.loading import load_tournament
from poolcast.formats.structure import Result
from poolcast.ratings.squads import levels

DAY = date(2022, 11, 26)
SOURCES = ("results", "match odds", "title odds", "squads", "bundled squads", "tallies")
WHOLE = load_tournament("world-cup-2022")
BUNDLED = levels.bundled_squads()


def simulated(monkeypatch, changed=(), day=DAY):
    """Every source has rows from before, and those in `changed` also say something else on `day`."""
    before, whole = date(2022, 11, 21), WHOLE
    by_results = Forecast(WHOLE, Settings(as_of=before)).eve_state.strengths_by_results()
    files = {
        "match odds": [
            ("date", "home", "away", "odds_home", "odds_draw", "odds_away"),
            (before, "Spain", "Germany", 2.5, 3.4, 2.9),
        ],
        "title odds": [("date", "team", "odds"), (before, "Brazil", 4), (before, "Spain", 9)],
        "squads": [("date", "team", "value"), *((before, *rated) for rated in by_results.items())],
        "tallies": [("date", "player", "team", "goals"), (before, "Bukayo Saka", "England", 2)],
    }
    # A morning knows that day's odds and squads, but only earlier days' goals.
    played_on = day - timedelta(days=1)
    news = {
        "match odds": [(day, "Spain", "Germany", 9, 5, 1.3)],
        "title odds": [(day, "Brazil", 20), (day, "Spain", 3)],
        "squads": [(day, team, strength**3) for team, strength in by_results.items()],
        "tallies": [(played_on, "Bukayo Saka", "England", 6)],
    }
    paths = {
        name: write_rows(f"{name}.csv", rows + (news[name] if name in changed else []))
        for name, rows in files.items()
    }
    if "results" in changed:
        for index, fixture in enumerate(WHOLE.fixtures):
            if fixture.date >= played_on:
                whole = whole.with_result(index, Result((index % 3, 4), day=fixture.date))
    newer = replace(BUNDLED[-1], day=day - timedelta(days=7), stretch=1)
    tables = (
        [*(table for table in BUNDLED if table.day < before), newer]
        if "bundled squads" in changed
        else BUNDLED
    )
    monkeypatch.setattr(levels, "bundled_squads", lambda: tables)
    odds = (paths["match odds"], paths["title odds"])
    settings = Settings(as_of=DAY, runs=500, odds=odds, squads=paths["squads"], tallies=paths["tallies"])
    worlds = Forecast(whole, settings).simulator().worlds(500)
    return np.concatenate([worlds.goals.ravel(), *(part.ravel() for part in worlds.top_scorers)])


def test_later_news_changes_nothing(monkeypatch):
    tomorrow = simulated(monkeypatch, set(SOURCES) - {"bundled squads"}, DAY + timedelta(days=1))
    assert (tomorrow == simulated(monkeypatch)).all()
    assert (tomorrow == simulated(monkeypatch, ["bundled squads"], DAY + timedelta(days=7))).all()


@pytest.mark.parametrize("source", SOURCES)
def test_the_same_news_a_day_earlier_does(monkeypatch, source):
    assert (simulated(monkeypatch, [source]) != simulated(monkeypatch)).any()
