"""The kinds of matter, apart from the rest so that reading pool.yaml loads no arrays."""

from typing import Literal

MatterKind = Literal["spelling", "breach", "names", "rivals", "tie", "pot", "bonus", "rules"]
