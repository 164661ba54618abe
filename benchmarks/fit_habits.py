"""Write data/habits.json: python benchmarks/fit_habits.py DATA_FOLDER"""

import sys
from pathlib import Path

from real_pools import RULEBOOKS, real_pool

from poolcast.field.fit_habits import fit_habits, habits_text
from poolcast.field.habits import HABITS_FILE

pools = [real_pool(Path(sys.argv[1]), name) for name in RULEBOOKS]
HABITS_FILE.write_text(habits_text(fit_habits(pools)), encoding="utf-8")
