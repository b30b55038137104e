"""A function of an observation and a mask: it builds on its own pieces, near the middle."""

from __future__ import annotations

from typing import Any

import numpy as np
from arena_adapters import run_function


def choose(observation: Any, mask: Any) -> Any:
    own_pieces = observation[:, :, 0].sum(axis=0)
    worth = own_pieces - abs(np.arange(7) - 3) / 2 + np.random.random(7)
    return np.where(mask, worth, -np.inf).argmax()


run_function(choose)
