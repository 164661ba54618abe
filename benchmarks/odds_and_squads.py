"""Print the tables of docs/methods/odds-and-squads.md: python benchmarks/odds_and_squads.py DATA_FOLDER"""

import sys
from collections import defaultdict
from dataclasses import replace
from datetime import date
from itertools import groupby
from pathlib import Path

import numpy as np
from tables import print_table

from poolcast.evaluation.backtest import backtest
from poolcast.evaluation.claims import opening_claims
from poolcast.evaluation.review import Review
from poolcast.evaluation.scores import rps
from poolcast.files.tables import read_table
from poolcast.forecast import market
from poolcast.forecast.forecast import Forecast
from poolcast.forecast.prices import match_chances
from poolcast.forecast.published import ODDS_COLUMNS
from poolcast.forecast.settings import Settings
from poolcast.formats.actual import Actual
from poolcast.formats.loading import load_tournament
from poolcast.ratings.history import MatchKind
from poolcast.ratings.models import DEFAULT_MODEL, State
from poolcast.ratings.models.predictor import Predictor
from poolcast.ratings.models.presets import RESULTS_ONLY, find_model
from poolcast.ratings.sources import MEN
from poolcast.ratings.squads.levels import bundled_before, bundled_squads

SINCE = date(2002, 1, 1)
WORLD_CUPS = [f"world-cup-{year}" for year in (2014, 2018, 2022, 2026)]


def gain(scores, baseline):
    """The mean, and its change × 10,000 with the paired standard error."""
    gaps = 10_000 * (scores - baseline)
    return f"{scores.mean():.5f} ({gaps.mean():+.0f} ± {gaps.std(ddof=1) / np.sqrt(len(gaps)):.0f})"


def read_editions(path, history):
    """For each tournament in order, the market's chances by row of the history."""
    row_of = {(str(match.day), match.home, match.away): row for row, match in enumerate(history.matches)}
    editions = defaultdict(dict)
    for _, (name, *match) in read_table(path, ["tournament", "date", "home", "away", *ODDS_COLUMNS]).rows:
        editions[name][row_of[tuple(match[:3])]] = match_chances(match[3:])
    return sorted((dict(sorted(odds.items())) for odds in editions.values()), key=min)


def eves(history, editions):
    """The default model's state before each edition's first match with odds."""
    model, state, learnt = find_model(DEFAULT_MODEL), None, 0
    for odds in editions:
        day = history.matches[min(odds)].day
        predictor = Predictor(model, model.settings_on(day, MEN))
        if state and state.predictor == predictor:
            state = state.after(history.matches[learnt : history.count_before(day)])
        else:
            state = State.fit(predictor, history.before(day))
        learnt = history.count_before(day)
        yield replace(state, squads=bundled_before(day))


def with_earlier_odds(history, odds, state):
    """By row: the chances on the match's morning, with the odds of earlier days, and then with its own too."""
    teams = sorted({team for row in odds for team in (history.matches[row].home, history.matches[row].away)})
    learnt, quoted, chances = history.count_before(history.matches[min(odds)].day), [], {}
    for day, rows in groupby(odds, key=lambda row: history.matches[row].day):
        state = state.after(history.matches[learnt : history.count_before(day)])
        learnt = history.count_before(day)
        ours = state.strengths(teams, day)
        priced = [
            market.Priced(meeting, odds[row], (day - then).days / 365.25) for row, meeting, then in quoted
        ]
        shifts = market.taught_shifts(ours, priced) if priced else 0
        taught = replace(ours, strength=ours.strength + shifts)
        for row in rows:
            match = history.matches[row]
            host = {1: (match.home,), 0: (), -1: (match.away,)}[match.host]
            meeting = market.Meeting(
                teams.index(match.home), teams.index(match.away), host, history.knockout[row]
            )
            blended = market.blend(market.outcomes(ours, meeting), odds[row], market.MATCH_WEIGHT)
            chances[row] = market.outcomes(taught, meeting), blended
            quoted.append((row, meeting, day))
    return chances


def print_matches(data):
    history = MEN.read(data / "men")
    editions = read_editions(data / "rivals/match_odds.csv", history)
    first = history.count_before(SINCE)
    scores = {}
    for model in (RESULTS_ONLY, DEFAULT_MODEL):
        tested = backtest(model, history, SINCE)
        scores[model] = np.concatenate([np.full(first, np.nan), rps(tested.chances, tested.outcome)])
    priced = np.array([row for odds in editions for row in odds])
    is_later_final = (history.kinds == MatchKind.FINALS) & (
        history.days > bundled_squads()[0].day.toordinal()
    )
    sets = {
        "Finals with odds": priced,
        "Other finals": np.setdiff1d(np.flatnonzero(is_later_final), priced),
        "All since 2018": np.arange(history.count_before(date(2018, 1, 1)), len(history)),
    }
    print_table(
        ["Matches", "n", "Results alone", "With squads"],
        [
            [
                name,
                len(rows),
                f"{scores[RESULTS_ONLY][rows].mean():.5f}",
                gain(scores[DEFAULT_MODEL][rows], scores[RESULTS_ONLY][rows]),
            ]
            for name, rows in sets.items()
        ],
    )
    chances = {}
    for odds, state in zip(editions, eves(history, editions), strict=True):
        chances |= with_earlier_odds(history, odds, state)
    earlier, own_too = zip(*(chances[row] for row in priced), strict=True)
    forecasts = {
        "With the odds of earlier days": earlier,
        "With the match's own odds": own_too,
        "The bookmakers": [quote for odds in editions for quote in odds.values()],
    }
    print_table(
        ["Forecast", "Against the default", "Against results alone"],
        [
            [
                name,
                *(
                    gain(rps(said, history.outcomes[priced]), scores[model][priced])
                    for model in reversed(scores)
                ),
            ]
            for name, said in forecasts.items()
        ],
    )


def rounds_scores(name, **settings):
    """[team]: the RPS of the round in which it went out."""
    whole = load_tournament(name)
    claims = opening_claims(Forecast(whole, Settings(**settings)))
    marked = dict(Review(Actual(whole), [claims]).subjects(claims))["elimination"]
    return marked.rps_of(marked.subjects)


def print_rounds(data):
    extra, main = (data / f"rivals/outright_odds{part}.csv" for part in ("_extra", ""))
    title_odds = dict(zip(WORLD_CUPS, (extra, main, extra, main), strict=True))
    forecasts = {
        "Results alone": [rounds_scores(name, model=RESULTS_ONLY) for name in WORLD_CUPS],
        "With squads": [rounds_scores(name) for name in WORLD_CUPS],
        "With title odds too": [rounds_scores(name, odds=(title_odds[name],)) for name in WORLD_CUPS],
    }

    def summary(by_cup):
        gaps = [10_000 * (cup - base) for cup, base in zip(by_cup, forecasts["Results alone"], strict=True)]
        error = np.sqrt(sum(gap.var(ddof=1) / len(gap) for gap in gaps)) / len(gaps)
        change = np.mean([gap.mean() for gap in gaps])
        return f"{np.mean([cup.mean() for cup in by_cup]):.4f} ({change:+.0f} ± {error:.0f})"

    print_table(
        ["Forecast", *(name[-4:] for name in WORLD_CUPS), "Mean"],
        [[name, *(f"{cup.mean():.4f}" for cup in cups), summary(cups)] for name, cups in forecasts.items()],
    )


if __name__ == "__main__":
    print_matches(Path(sys.argv[1]))
    print_rounds(Path(sys.argv[1]))
