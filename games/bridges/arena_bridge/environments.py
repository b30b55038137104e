"""PettingZoo's two interfaces as one: who is to act, with which actions, and what each has seen."""

from __future__ import annotations

import weakref
from collections.abc import Mapping
from typing import Any

from .common import Refusal

MASK = "action_mask"


class Environment:
    """One game. A seat is an index into `possible_agents`."""

    def __init__(self, env: Any) -> None:
        self.env = env
        weakref.finalize(self, env.close)
        self.agents = list(env.possible_agents)
        self.returns = [0.0] * len(self.agents)
        self.to_move: list[int] = []
        # By agent. An environment need not answer for one that has left.
        self.seen: dict[Any, Any] = {}

    def step(self, actions: list[int]) -> None:
        """One for each seat of `to_move`."""
        raise NotImplementedError

    def observation(self, seat: int) -> Any:
        """With its mask, if it holds one. None before the seat has seen anything."""
        return self.seen.get(self.agents[seat])

    def info(self, seat: int) -> Any:
        raise NotImplementedError

    def legal(self, seat: int) -> list[int]:
        space = self.env.action_space(self.agents[seat])
        for place in (self.observation(seat), self.info(seat)):
            if isinstance(place, Mapping) and place.get(MASK) is not None:
                mask = place[MASK]
                if len(mask) != space.n:
                    raise Refusal(f"its `{MASK}` has {len(mask)} entries for {space.n} actions")
                allowed = mask.tolist() if hasattr(mask, "tolist") else mask
                return [action for action, on in enumerate(allowed, int(space.start)) if on]
        return list(range(space.start, space.start + space.n))


class TurnBased(Environment):
    def __init__(self, env: Any, seed: int) -> None:
        env.reset(seed=seed)
        super().__init__(env)
        self._arrive()

    def step(self, actions: list[int]) -> None:
        self.seen.pop(self.agents[self.to_move[0]], None)
        self.env.step(actions[0])
        self._arrive()

    def observation(self, seat: int) -> Any:
        agent = self.agents[seat]
        if seat not in self.to_move and agent in self.env.agents:
            return self.env.observe(agent)
        if seat in self.to_move and agent not in self.seen:
            self.seen[agent] = self.env.observe(agent)
        return self.seen.get(agent)

    def info(self, seat: int) -> Any:
        return self.env.infos.get(self.agents[seat])

    def _arrive(self) -> None:
        """As the loop over `agent_iter`: an agent that has finished must step once more."""
        env = self.env
        for _ in range(len(self.agents) + 1):
            if not env.agents:
                self.to_move = []
                return
            agent = env.agent_selection
            _, reward, terminated, truncated, _ = env.last(observe=False)
            self.returns[self.agents.index(agent)] += float(reward)
            if not (terminated or truncated):
                self.to_move = [self.agents.index(agent)]
                return
            self.seen[agent] = env.observe(agent)
            env.step(None)
        raise Refusal("finished agents stay in its `agents`. Call `_was_dead_step` in `step`")


class Parallel(Environment):
    def __init__(self, env: Any, seed: int) -> None:
        observations, self.infos = env.reset(seed=seed)
        super().__init__(env)
        self.finished: set[Any] = set()
        self._arrive(observations)

    def step(self, actions: list[int]) -> None:
        chosen = {self.agents[seat]: action for seat, action in zip(self.to_move, actions)}
        observations, rewards, terminated, truncated, self.infos = self.env.step(chosen)
        for agent, reward in rewards.items():
            self.returns[self.agents.index(agent)] += float(reward)
        self.finished.update(a for ends in (terminated, truncated) for a in ends if ends[a])
        self._arrive(observations)

    def info(self, seat: int) -> Any:
        return self.infos.get(self.agents[seat])

    def _arrive(self, observations: Mapping[Any, Any]) -> None:
        self.seen.update(observations)
        self.to_move = sorted(map(self.agents.index, set(self.env.agents) - self.finished))
