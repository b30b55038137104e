"""An OpenSpiel `Bot`: its tree search for games with hidden information."""

from __future__ import annotations

from typing import Any

import pyspiel
from arena_adapters import run_bot


def make(game: Any, seat: int, seed: int, simulations: int) -> Any:
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    return pyspiel.ISMCTSBot(seed, rollouts, game.max_utility(), simulations)


run_bot(make, settings={"simulations": 50})
