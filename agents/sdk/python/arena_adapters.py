"""Enter an OpenSpiel bot or policy, or a function of an observation and a mask, as an agent.

    from arena_adapters import run_function

    run_function(lambda observation, mask: mask.argmax())

Each `run_` function plays until the arena has no more games. `settings` holds the default of each
of the agent's `params`, which are passed on as keywords. `random` and `numpy.random` are seeded for
each game.
"""

from __future__ import annotations

import operator
import random
from collections.abc import Callable, Mapping
from typing import Any

from arena_agent import Agent, Setup, Start, Turn, _Refusal, run
from arena_bridge import spiel_games
from arena_bridge.common import Refusal, require

__all__ = ["run_bot", "run_function", "run_policy"]

Settings = Mapping[str, Any]


def run_function(
    choose: Callable[..., Any], *, view: str = "tensor", settings: Settings | None = None
) -> None:
    """`choose(observation, mask)` takes NumPy arrays, and returns an action's number.

    In OpenSpiel the observation is the information state's tensor if the game has one. `view` may
    instead be "observation_tensor" or "information_state_tensor".
    """

    class Function(_Adapter):
        def act(self, turn: Turn, legal: list[int]) -> Any:
            first = turn.view.get("first_action", 0)
            mask = self.numpy.zeros(turn.view["actions"], "int8")
            mask[[action - first for action in legal]] = 1
            return choose(self.unpacked(turn.view), mask, **self.setup.params)

    run(Function, view=view, settings=settings)


def run_bot(make: Callable[..., Any], *, settings: Settings | None = None) -> None:
    """`make(game, seat, seed)` returns a `pyspiel.Bot`, for one game."""

    class Bot(_SpielAdapter):
        def __init__(self, setup: Setup) -> None:
            super().__init__(setup)
            self.bots: dict[int, Any] = {}
            self.chosen: dict[int, int] = {}

        def prepare(self) -> None:
            super().prepare()
            self.shown.check_bot(make(self.game, 0, 0, **self.setup.params), self.game)

        def start(self, start: Start) -> None:
            super().start(start)
            seat = start.seat
            bot = self.bots[seat] = make(self.game, seat, start.seed % 2**31, **self.setup.params)
            bot.restart()
            self.chosen.pop(seat, None)
            self.states[seat].listener = lambda state, actions: self.inform(seat, state, actions)

        def inform(self, seat: int, state: Any, actions: list[int]) -> None:
            is_own = self.chosen.pop(seat, None) is not None
            if state.is_simultaneous_node():
                self.bots[seat].inform_actions(state, actions)
            elif not is_own:
                self.bots[seat].inform_action(state, state.current_player(), actions[0])

        def act(self, turn: Turn, legal: list[int]) -> Any:
            state = self.states[turn.seat].of(turn.view, turn.seat, legal)
            action = self.chosen[turn.seat] = self.bots[turn.seat].step(state)
            return action

    run(Bot, view="state", settings=settings)


def run_policy(policy: Any, *, settings: Settings | None = None) -> None:
    """Draws moves from an OpenSpiel `Policy`, or from the one that `policy(game)` returns."""

    class Policy(_SpielAdapter):
        def __init__(self, setup: Setup) -> None:
            super().__init__(setup)
            is_made = hasattr(policy, "action_probabilities") and not isinstance(policy, type)
            self.policy = policy if is_made else policy(self.game, **setup.params)

        def act(self, turn: Turn, legal: list[int]) -> Any:
            state = self.states[turn.seat].of(turn.view, turn.seat, legal)
            seat = [turn.seat] if state.is_simultaneous_node() else []
            chances = dict(self.policy.action_probabilities(state, *seat))
            weights = [chances.get(action, 0.0) for action in legal]
            if not sum(weights) > 0:
                raise ValueError(f"the policy gives {chances}, and the legal actions are {legal}")
            return random.choices(legal, weights)[0]

    run(Policy, view="state", settings=settings)


class _Adapter(Agent):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        try:
            self.prepare()
        except Refusal as refusal:
            raise _Refusal(str(refusal)) from None

    def prepare(self) -> None:
        self.numpy = require("numpy", "numpy")
        self.numpy.random.seed(0)

    def start(self, start: Start) -> None:
        self.numpy.random.seed(start.seed)

    def choose(self, turn: Turn) -> str:
        if turn.legal == ["-1"]:
            return "-1"  # OpenSpiel's action for a seat that has none while others move.
        try:
            action = self.act(turn, list(map(int, turn.legal)))
        except Refusal as refusal:
            raise _Refusal(str(refusal)) from None
        try:
            return str(operator.index(action))
        except TypeError:
            raise TypeError(f"it chose {action!r}. Return an action's number") from None

    def act(self, turn: Turn, legal: list[int]) -> Any:
        raise NotImplementedError

    def unpacked(self, view: Mapping[str, Any]) -> Any:
        if "tensor" in view:
            return self.numpy.array(view["tensor"], view["dtype"]).reshape(view["shape"])
        if isinstance(parts := view.get("parts"), dict):
            return {key: self.unpacked(part) for key, part in parts.items()}
        return view["value"] if parts is None else tuple(map(self.unpacked, parts))


class _SpielAdapter(_Adapter):
    def prepare(self) -> None:
        package, _, name = self.setup.game.partition(":")
        if package != "openspiel":
            raise Refusal(f"it plays OpenSpiel's games, and not {self.setup.game}")
        options = dict(self.setup.game_options)
        # An agent that has imported the user's game itself may lie in another folder.
        if name in spiel_games.open_spiel().registered_names():
            options.pop("import", None)
        spiel_games.register(name, options)
        self.game = spiel_games.load(name, options)
        self.shown = require("arena_bridge.spiel_agents", "open-spiel")
        self.states: dict[int, Any] = {}
        super().prepare()

    def start(self, start: Start) -> None:
        super().start(start)
        self.states[start.seat] = self.shown.States(self.game)
