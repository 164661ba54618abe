"""The chance of each score of a match, which several tabs show beside their tables."""

from poolcast.forecast.forecast import Forecast
from poolcast.tui.widgets.panel import Page
from poolcast.views.fixtures import each_score_grid, outcomes_sentence


def match_page(forecast: Forecast, fixture: int) -> Page:
    return Page(each_score_grid(forecast, fixture), [outcomes_sentence(forecast, fixture)], heat=True)
