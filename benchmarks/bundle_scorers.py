"""Write data/scorers, the played tournaments' tallies: python benchmarks/bundle_scorers.py DATA_FOLDER"""

import sys
from pathlib import Path

from poolcast.files.storage import write_atomically
from poolcast.forecast.tallies import BUNDLED_TALLIES, goals_so_far, tallies_in, tallies_text
from poolcast.formats.actual import Actual
from poolcast.formats.loading import played_tournaments
from poolcast.ratings.sources import MEN, WOMEN

histories = {source: source.read(Path(sys.argv[1], source.id)) for source in (MEN, WOMEN)}
for tournament in played_tournaments():
    actual = Actual(tournament)
    tallies = list(tallies_in(histories[tournament.source], actual))
    unexplained = sum(len(team.unexplained) for team in goals_so_far(actual, tallies, None))
    print(f"{tournament.id}: {len(tallies)} tallies; {unexplained} goals without a scorer")
    if tallies:
        write_atomically(BUNDLED_TALLIES / f"{tournament.id}.csv", tallies_text(tallies))
