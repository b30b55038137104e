"""An OpenSpiel `Policy`: CFR+, solved as the agent starts."""

from __future__ import annotations

from typing import Any

import pyspiel
from arena_adapters import run_policy


def solve(game: Any, iterations: int) -> Any:
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    return solver.tabular_average_policy()


run_policy(solve, settings={"iterations": 50})
