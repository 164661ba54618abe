"""The kinds of array. Where one is declared or returned, its shape is written as [axis, axis]."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Ints = NDArray[Any]
"""Integers of any width: the simulator keeps them as narrow as their values allow."""
