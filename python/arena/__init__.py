"""Run tournaments of game-playing agents, and read their results.

import arena

results = arena.run({"game": "connect4", "agents": ["random", "bot.py"]})
results.frame("standings")
"""

from ._errors import ArenaError, ArenaWarning, BadInput, RequirementUnmet, RunFailed
from ._progress import Progress
from ._results import Results, load
from ._run import run

__all__ = [
    "ArenaError",
    "ArenaWarning",
    "BadInput",
    "Progress",
    "RequirementUnmet",
    "Results",
    "RunFailed",
    "load",
    "run",
]
