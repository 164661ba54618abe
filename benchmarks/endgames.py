"""The search against brute force, in 50 small endgames: python benchmarks/endgames.py [FIRST_SEED] [--each]"""

import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
from tables import print_table

# The tests have the exact count, and play the first few of these.
spec = spec_from_file_location("endgames", Path(__file__).parents[1] / "tests/endgames.py")
endgames = module_from_spec(spec)
spec.loader.exec_module(endgames)

folder = Path(mkdtemp())
first = next((int(word) for word in sys.argv[1:] if word.isdigit()), 0)
searched = [endgames.searched(seed, folder, None) for seed in range(first, first + 50)]
for_points, found, best, claimed = np.array(searched).T
winnable = best > 0
print_table(
    ["Entry", "Mean chance", "Mean share of the best", "Lowest share", "At 95% or more"],
    (
        (
            name,
            f"{chances.mean():.1%}",
            f"{shares.mean():.1%}",
            f"{shares.min():.1%}",
            f"{(shares >= 0.95).sum()} of {len(shares)}",
        )
        for name, chances in (("Most points", for_points), ("The search", found), ("Brute force", best))
        for shares in [chances[winnable] / best[winnable]]
    ),
)
print(f"The claimed chance is at most {100 * abs(claimed - found).max():.1f} points from the exact one.")
if "--each" in sys.argv:
    print_table(
        ["Most points", "Search", "Best", "Claimed"],
        np.column_stack([for_points, found, best, claimed]).round(4),
    )
