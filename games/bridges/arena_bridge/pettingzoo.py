"""A PettingZoo environment. Each game gets a new one, so that none depends on those before."""

from __future__ import annotations

import importlib
import json
import random
import warnings
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from arena_game import Json, _encode

from .classics import classic_of
from .common import (
    SEED_LIMIT,
    Bridge,
    Refusal,
    did_you_mean,
    import_own,
    missing,
    require,
    seed_globals,
    source_hash,
)
from .environments import MASK, Environment, Parallel, TurnBased
from .installed import pettingzoo_modules

# How far an open environment is played to see that it has no chance.
_TRIED_GAMES, _TRIED_MOVES = 20, 500
_PYTHON_WORDS = {"True": True, "False": False, "None": None}


class PettingZoo(Bridge):
    # None in a copy until it is needed. Few environments survive `deepcopy`, so it is played again.
    started: Environment | None = None
    steps: list[list[int]]
    joint: list[int]

    def configure(self) -> None:
        self.zoo = require("pettingzoo", "pettingzoo[classic]")
        self.version = f"PettingZoo {self.zoo.__version__}"
        self.about = f"From {self.version}"
        short = Path(self.target).stem if self.target.endswith(".py") else self.target
        self.name = f"pettingzoo:{short.replace('/', '.')}"
        options = {
            key: _PYTHON_WORDS.get(value, value) if isinstance(value, str) else value
            for key, value in self.options.items()
        }
        self.options = dict(options)
        hidden = options.pop("hidden", None)
        if not isinstance(hidden, (bool, type(None))):
            raise Refusal(f"the option `hidden` must be true or false, not {json.dumps(hidden)}")
        makers = self._makers()
        self.make: Callable[[], Any] = partial(makers[0], **options)
        env = self._first_env()
        self.classic = classic_of(env)
        self.hidden = self.classic.hidden if hidden is None else hidden
        if not self.hidden:
            # Taken in turns, the moves of one round would be public too soon.
            self.make = partial(makers[-1], **options)
        self._describe(env)
        self.copyable = not self.hidden and (not self.classic.hidden or self._has_no_chance())

    def _makers(self) -> list[Callable[..., Any]]:
        """Those of `env` and `parallel_env` that there are."""
        if "/" in self.target and not self.target.endswith(".py"):
            return [partial(self.zoo.make, "aec", self.target)]
        if self.target.startswith("pettingzoo."):
            module = self._packaged_module()
        else:
            module = self._own_module()
            self.version += f", {source_hash(module)}"
        makers = [getattr(module, name, None) for name in ("env", "parallel_env")]
        found = [maker for maker in makers if callable(maker)]
        if not found:
            raise Refusal(f"`{self.target}` has neither `env()` nor `parallel_env()`. Define one")
        return found

    def _packaged_module(self) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", DeprecationWarning)
                return importlib.import_module(self.target)
        except ModuleNotFoundError as error:
            if not f"{self.target}.".startswith(f"{error.name}."):
                raise self._missing(error) from None
            guess = did_you_mean(self.target, pettingzoo_modules())
            raise Refusal(f"{self.version} has no `{self.target}`.{guess}") from None

    def _own_module(self) -> Any:
        try:
            return import_own(self.target)
        except Refusal as refusal:
            guess = did_you_mean(f"pettingzoo.classic.{self.target}", pettingzoo_modules())
            is_near = self.target.rpartition(".")[2].partition("_v")[0] in guess
            raise Refusal(f"{refusal}.{guess if is_near else ''}") from None

    def _missing(self, error: ImportError) -> Refusal:
        family = self.target.replace("/", ".").removeprefix("pettingzoo.").partition(".")[0]
        return missing(error, f"pettingzoo[{family}]")

    def _first_env(self) -> Any:
        try:
            return self.make()
        except ImportError as error:
            if self.target.endswith(".py") or not self.target.startswith(
                ("pettingzoo.", "classic/")
            ):
                raise
            raise self._missing(error) from None
        except (TypeError, AssertionError) as error:
            if not self.options:
                raise
            raise Refusal(f"it refuses its options: {error}") from None

    def _describe(self, env: Any) -> None:
        from gymnasium.spaces import Discrete

        if not isinstance(env, (self.zoo.AECEnv, self.zoo.ParallelEnv)):
            raise Refusal(f"it gives a {type(env).__name__}, not an AECEnv or a ParallelEnv")
        agents = getattr(env, "possible_agents", None)
        if not agents:
            raise Refusal("it has no `possible_agents`, and the arena needs a fixed list of seats")
        for agent in agents:
            if not isinstance(space := env.action_space(agent), Discrete):
                raise Refusal(
                    f"the actions of {agent} are a {type(space).__name__}, and the arena plays "
                    "only discrete ones: a `Discrete` space, with or without a mask"
                )
        self.seats, self.seat_names = len(agents), [str(agent) for agent in agents]
        self.title = str(getattr(env, "metadata", {}).get("name", self.name))
        self.bounds = self.classic.bounds(env.unwrapped) if self.classic.bounds else None
        self.forms, self.slow = ["tensor"], self.classic.slow

    def _has_no_chance(self) -> bool:
        """A copy replays the past, and nothing can give it the same past with another future."""
        rng, moves = random.Random(0), 0
        for game in range(_TRIED_GAMES):
            pair = [self._begin(seed) for seed in (2 * game, 2 * game + 1)]
            while (is_alike := _sight(pair[0]) == _sight(pair[1])) and pair[0].to_move:
                if (moves := moves + 1) > _TRIED_MOVES:
                    return True
                actions = [rng.choice(pair[0].legal(seat)) for seat in pair[0].to_move]
                for one in pair:
                    one.step(actions)
            if not is_alike:
                return False
        return True

    def _begin(self, seed: int) -> Environment:
        seed_globals(seed)
        env = self.make()
        return (
            Parallel(env, seed) if isinstance(env, self.zoo.ParallelEnv) else TurnBased(env, seed)
        )

    @property
    def now(self) -> Environment:
        if self.started is None:
            self.started = self._begin(self.own_seed)
            for actions in self.steps:
                self.started.step(actions)
        return self.started

    def start(self) -> None:
        self.own_seed, self.steps, self.joint = self.seed, [], []

    def to_move(self) -> list[int] | None:
        return self.now.to_move or None

    def legal(self, seat: int) -> list[str]:
        return list(map(str, self.now.legal(seat)))

    def play(self, seat: int, move: str) -> None:
        self.joint.append(int(move))
        if len(self.joint) == len(self.now.to_move):
            self.now.step(self.joint)
            self.steps.append(self.joint)
            self.joint = []

    def returns(self) -> list[float]:
        return self.now.returns

    def view(self, seat: int) -> Json:
        return {"observation": _without_mask(self.now.observation(seat))}

    def view_in(self, seat: int, form: str) -> Json:
        space = self.now.env.action_space(self.now.agents[seat])
        packed = _packed(_without_mask(self.now.observation(seat)))
        return {**packed, "actions": int(space.n), "first_action": int(space.start)}

    def copy(self) -> PettingZoo:
        twin = PettingZoo()
        twin.own_seed, twin.steps, twin.joint = self.own_seed, list(self.steps), []
        return twin

    def reseed(self) -> None:
        # Should it have rare chance after all, no search foresees that.
        self.own_seed = self.rng.randrange(SEED_LIMIT)

    def key(self) -> list[list[int]]:
        return self.steps

    def move_name(self, seat: int, move: str) -> str:
        name = self.classic.move_name
        return name(self.now.env.unwrapped, int(move)) if name else move

    def draw(self, seat: int | None) -> Json:
        if self.classic.draw:
            return {"grid": self.classic.draw(self.now.env.unwrapped)}
        seats = range(self.seats) if seat is None else [seat]
        lines = (f"{self.now.agents[one]}: {self.view(one)['observation']}" for one in seats)
        return {"text": "\n".join(lines)}


def _sight(game: Environment) -> str:
    seen = [game.observation(seat) for seat in game.to_move]
    return _encode([game.to_move, seen, list(map(game.legal, game.to_move)), game.returns])


def _without_mask(observation: Any) -> Any:
    """Of a seat that is not to move, some environments show the mask of the one that is."""
    if not isinstance(observation, Mapping) or MASK not in observation:
        return observation
    rest = {key: value for key, value in observation.items() if key != MASK}
    return rest["observation"] if rest.keys() == {"observation"} else rest


def _packed(value: Any) -> Json:
    """An observation, such that an agent can rebuild its arrays."""
    import numpy as np

    if isinstance(value, Mapping):
        return {"parts": {str(key): _packed(part) for key, part in value.items()}}
    if isinstance(value, tuple):
        return {"parts": [_packed(part) for part in value]}
    if value is None or isinstance(value, str):
        return {"value": value}
    array = np.asarray(value)
    return {"tensor": array.ravel().tolist(), "shape": array.shape, "dtype": array.dtype.name}
