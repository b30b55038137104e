"""One agent for each adapter, by its argument. Each asserts what it is shown."""

import sys

import numpy as np
import pyspiel
from arena_adapters import run_bot, run_function, run_policy
from open_spiel.python.policy import UniformRandomPolicy


class ListeningBot(pyspiel.Bot):
    def __init__(self, game, seat, seed):
        super().__init__()
        self.seat, self.heard = seat, []
        self.is_open = game.get_type().information.name == "PERFECT_INFORMATION"

    def inform_action(self, state, player, action):
        self.heard.append(action)

    def inform_actions(self, state, actions):
        self.heard += actions

    def step(self, state):
        assert self.heard == (state.history() if self.is_open else [])
        assert self.is_open or any(state.information_state_tensor(self.seat))
        action = np.random.choice(state.legal_actions(self.seat))
        self.heard += [action] if self.is_open and not state.is_simultaneous_node() else []
        return action


def choose(observation, mask):
    is_race = isinstance(observation, dict)
    if is_race:
        assert mask.sum() == min(observation["left"], 3) and isinstance(observation["name"], str)
    else:
        assert observation.dtype == np.float32 and observation.size > 1
    return np.random.choice(np.flatnonzero(mask)) + is_race


{
    "native_bot": lambda: run_bot(
        lambda _, seat, seed: pyspiel.make_uniform_random_bot(seat, seed)
    ),
    "native_search": lambda: run_bot(
        lambda *_: pyspiel.ISMCTSBot(1, pyspiel.RandomRolloutEvaluator(1, 1), 2, 10)
    ),
    "listening_bot": lambda: run_bot(ListeningBot),
    "policy": lambda: run_policy(UniformRandomPolicy),
    "function": lambda: run_function(choose),
}[sys.argv[1]]()
