"""An OpenSpiel `Bot`: its tree search for games with hidden information."""

from __future__ import annotations

from typing import Any

import numpy as np
from arena_adapters import run_bot
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator


def make(game: Any, seat: int, seed: int, simulations: int) -> Any:
    # `pyspiel.ISMCTSBot` is quicker, but its moves don't repeat under a seed.
    rng = np.random.RandomState(seed)
    rollouts = RandomRolloutEvaluator(1, rng)
    bot = ISMCTSBot(game, rollouts, game.max_utility(), simulations, random_state=rng)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.uniform))
    return bot


run_bot(make, settings={"simulations": 30})
