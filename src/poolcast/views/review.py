"""Tables about how good forecasts were."""

from poolcast.evaluation.claims import BEFORE_MATCH, BEFORE_TOURNAMENT
from poolcast.evaluation.rankings import ForecasterRanking, rankings
from poolcast.evaluation.review import KNOW_NOTHING, Review, calibration, mean_scores
from poolcast.files.wording import counted, in_words
from poolcast.formats.structure import STAGE_TITLES
from poolcast.views.grid import OUTCOME_BAR, Column, Grid

SCORE_COLUMNS = [
    Column("n", "n", "count"),
    Column("brier", "Brier", "score"),
    Column("log_loss", "Log loss", "score"),
    Column("rps", "RPS", "score"),
    Column("accuracy", "Right", "chance"),
]
COMPARED_ON = {"matches": "matches", "elimination": "teams"}
_MADE = {BEFORE_TOURNAMENT: "at the start", BEFORE_MATCH: "on the day"}
LOWER_IS_BETTER = "Lower is better for Brier, log loss and RPS. Matches are scored after 90 minutes."


def marks_grid(reviewed: Review) -> Grid:
    """For a program: each forecaster on all that it forecast, beside ours on the same."""
    compared = [Column("made"), Column("own_rps"), Column("gap_error")]
    return Grid(
        "Forecast scores",
        [Column("forecaster"), Column("subject"), *SCORE_COLUMNS, *compared],
        reviewed.marks,
    )


def _ranking_title(ranking: ForecasterRanking) -> str:
    count = ranking.placings[0].scores.n
    if ranking.subject == "matches":
        title = counted(count, "match", "matches")
    elif ranking.subject == "elimination":
        title = f"How far {counted(count, 'team')} got"
    else:
        title = f"{STAGE_TITLES[ranking.subject]} or not, for {counted(count, 'team')}"
    return f"{title}: those that {in_words(ranking.chosen_by)} forecast" if ranking.chosen_by else title


def rankings_grid(reviewed: Review) -> Grid:
    """For a person. Our single stages stand in only until the round of elimination can be scored."""
    ranked = rankings(reviewed)
    scored_on_elimination = {mark.forecaster for mark in reviewed.marks if mark.subject == "elimination"}
    rows = [
        (
            _ranking_title(ranking),
            place,
            placing.claims.forecaster,
            _MADE[placing.claims.made],
            *placing.scores,
        )
        for ranking in ranked
        if ranking.subject in COMPARED_ON
        or any(placing.claims.forecaster not in scored_on_elimination for placing in ranking.placings)
        for place, placing in enumerate(ranking.placings, 1)
    ]
    columns = [
        Column("of", "Of", "section"),
        Column("place", "#", "count"),
        Column("forecaster", "Forecaster"),
        Column("made", "Made", "remark"),
        *(column._replace(title="") if column.name == "n" else column for column in SCORE_COLUMNS),
    ]
    notes = [LOWER_IS_BETTER] if rows else ["No match has been played yet, so there is nothing to score."]
    return Grid("Forecasters, ranked by RPS", columns, rows, notes).with_optional("log_loss", "accuracy")


def verdicts(reviewed: Review) -> list[str]:
    """Each other forecaster against that forecast of ours which was made as early."""
    ours = {claims.made: claims.forecaster for claims in reviewed.ours}
    said = []
    for mark in reviewed.marks:
        compared = mark.forecaster != KNOW_NOTHING and mark.subject in COMPARED_ON
        if compared and mark.own_rps is not None and mark.gap_error is not None:
            luck = ", but that may be luck" if abs(mark.rps - mark.own_rps) < 2 * mark.gap_error else ""
            said.append(
                f"On the same {mark.n} {COMPARED_ON[mark.subject]}, {mark.forecaster} did "
                f"{'better' if mark.rps < mark.own_rps else 'no better'} than our {ours[mark.made]} "
                f"({mark.rps:.4f} against {mark.own_rps:.4f}){luck}."
            )
    return said


def brier_sentence(reviewed: Review) -> str | None:
    matches, chances, happened = reviewed.opening
    if not matches:
        return None
    return (
        f"Brier score of the forecast made before the tournament: {mean_scores(chances, happened).brier:.3f} "
        f"on {counted(len(matches), 'match', 'matches')} ({KNOW_NOTHING}: 0.667)."
    )


def plain_verdict(reviewed: Review) -> str | None:
    """How our forecast from before the first match did, for someone who knows no scoring rule."""
    marks = {mark.forecaster: mark for mark in reviewed.marks if mark.subject == "matches"}
    if not (ours := marks.get(reviewed.ours[0].forecaster)):
        return None
    saved = 1 - ours.rps / marks[KNOW_NOTHING].rps
    return (
        f"Poolcast ({ours.forecaster}) called {ours.accuracy:.0%} of {counted(ours.n, 'match', 'matches')} right. "
        f"Its error is {abs(saved):.0%} {'below' if saved >= 0 else 'above'} that of knowing nothing."
    )


def calibration_grid(reviewed: Review) -> Grid:
    columns = [
        Column("low", "Chance from", "chance"),
        Column("high", "Up to", "chance"),
        Column("n", "Times given", "count"),
        Column("forecast", "Mean chance", "chance"),
        Column("happened", "Came true", "chance"),
    ]
    bins = calibration(reviewed.opening.chances, reviewed.opening.happened)
    notes = []
    if fullest := max(bins, key=lambda bin_: bin_.n, default=None):
        notes.append(
            f"We gave {counted(fullest.n, 'result')} a chance of {fullest.low:.0%} to {fullest.high:.0%}, "
            f"and {fullest.happened:.0%} of them came true. "
            "In a good forecast, the last two columns are close."
        )
    return Grid("Did our chances come true?", columns, bins, notes)


def surprises_grid(reviewed: Review, most: int | None = None) -> Grid:
    actual = reviewed.actual
    rows = [
        (actual.played[index].day, actual.title(index), str(actual.tournament.fixtures[index].result), chance)
        for index, chance in reviewed.surprises()[:most]
    ]
    columns = [
        Column("date", "Date"),
        Column("match", "Match"),
        Column("result", "Result"),
        Column("chance", "Its chance", "chance"),
    ]
    return Grid("Biggest surprises", columns, rows)


def surprises_with_forecasts_grid(reviewed: Review) -> Grid:
    grid, forecasts = surprises_grid(reviewed), reviewed.ours[0].matches
    bars = (tuple(forecasts[surprise.fixture].tolist()) for surprise in reviewed.surprises())
    rows = [(*row, bar) for row, bar in zip(grid.rows, bars, strict=True)]
    notes = ["Its chance: of that win or draw, as forecast before the first match."]
    return Grid(grid.title, [*grid.columns, OUTCOME_BAR._replace(optional=1)], rows, notes)
