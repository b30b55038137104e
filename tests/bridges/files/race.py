"""A user's parallel environment: runners leave at the goal, and may slip by `random`'s chance."""

import random

import numpy as np
from cards import CARDS
from gymnasium import spaces
from pettingzoo import ParallelEnv


class Race(ParallelEnv):
    metadata = {"name": "race"}  # noqa: RUF012

    def __init__(self, length=CARDS, slip=0.0, continuous=False):
        self.possible_agents = ["hare", "tortoise"]
        self.length, self.slip, self.continuous = length, slip, continuous

    def action_space(self, agent):
        return spaces.Box(0, 2) if self.continuous else spaces.Discrete(3, start=1)

    def reset(self, seed=None, options=None):
        self.agents = list(self.possible_agents)
        self.left = dict.fromkeys(self.agents, self.length)
        return self.observations(), self.infos()

    def observations(self):
        return {a: {"left": np.int64(self.left[a]), "name": a} for a in self.agents}

    def infos(self):
        return {a: {"action_mask": np.arange(1, 4) <= self.left[a]} for a in self.agents}

    def step(self, actions):
        assert list(actions) == self.agents
        for agent, stride in actions.items():
            assert 1 <= stride <= self.left[agent]
            self.left[agent] -= stride * (random.random() >= self.slip)
        done = {agent: self.left[agent] == 0 for agent in self.agents}
        rewards, never = dict.fromkeys(done, -1), dict.fromkeys(done, False)
        step = self.observations(), rewards, done, never, self.infos()
        self.agents = [agent for agent in self.agents if not done[agent]]
        return step


parallel_env = Race
