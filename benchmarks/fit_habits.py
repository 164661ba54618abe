"""Write data/habits.json: python benchmarks/fit_habits.py DATA_FOLDER"""

import sys
from pathlib import Path

from real_pools import RULEBOOKS, people

from poolcast.field.fit_habits import fit_habits, habits_text
from poolcast.field.habits import HABITS_FILE

HABITS_FILE.write_text(
    habits_text(fit_habits([people(Path(sys.argv[1]), name, with_odds=True) for name in RULEBOOKS])),
    encoding="utf-8",
)
