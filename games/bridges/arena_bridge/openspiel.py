"""An OpenSpiel game. Neither `history()` nor `str(state)` may reach an agent: they hold secrets."""

from __future__ import annotations

import json
import math
import random
from typing import Any

from arena_game import Json

from . import spiel_games
from .common import Bridge, Refusal, seed_globals
from .resample import Resampler, resampler_of, shows_history
from .spiel_games import SEED, draw_chance

_CHANCE, _SIMULTANEOUS, _TERMINAL = -1, -2, -4
# OpenSpiel's action for a seat that has none while others move. It stands in `history()`.
NO_ACTION = -1
_TEXTS = ("observation", "information_state")
_TENSORS = ("information_state_tensor", "observation_tensor")


class OpenSpiel(Bridge):
    spiel: Any
    state: Any
    # The moves of the seats that move at once, until all are in.
    joint: list[int] | None = None

    def configure(self) -> None:
        given = dict(self.options)
        if SEED in json.dumps(given):
            raise Refusal(f"the arena sets `{SEED}` for each deal, from its `seed`. Remove it")
        self.version = spiel_games.register(self.target, given)
        game = self.spiel = spiel_games.load(self.target, given)
        if reason := spiel_games.refusal(game):
            raise Refusal(reason)
        kind = game.get_type()
        self.name, self.title = f"openspiel:{self.target}", kind.long_name
        self.about = f"From {self.version.partition(',')[0]}"
        self.options = {**given, **spiel_games.without_seed(game.get_parameters())}
        self.seats = game.num_players()
        # In chess, player 1 moves first.
        self.seat_names = [f"player {seat}" for seat in range(self.seats)]
        low, high = game.min_utility(), game.max_utility()
        self.bounds = [low, high] if -math.inf < low < high < math.inf else None
        self.chance = kind.chance_mode.name != "DETERMINISTIC"
        self.simultaneous = kind.dynamics.name == "SIMULTANEOUS" and self.seats > 1
        # These solve the play of the cards to score an auction.
        solves = self.options.get("use_double_dummy_result", False)
        self.slow = solves or self.target == "bridge_uncontested_bidding"
        self._choose_search(kind)
        self._choose_views(kind)

    def _choose_views(self, kind: Any) -> None:
        self.texts = [key for key in _TEXTS if getattr(kind, f"provides_{key}_string")]
        self.tensors = [form for form in _TENSORS if getattr(kind, f"provides_{form}")]
        self.forms = ["state", *(["tensor"] if self.tensors else []), *self.tensors]
        if self.hidden and not (self.texts or self.tensors):
            raise Refusal(
                "it has hidden information, and provides neither observations nor information "
                "states. Set one of its type's `provides_` flags"
            )

    def _choose_search(self, kind: Any) -> None:
        self.hidden = spiel_games.is_hidden(kind)
        self.draws_chance = spiel_games.draws_own_chance(kind)
        self.shows_history = shows_history(self.spiel)
        self.resampler: Resampler | None = resampler_of(self.spiel) if self.hidden else None
        self.copyable = not self.draws_chance and (not self.hidden or self.resampler is not None)

    def start(self) -> None:
        game = self.spiel
        if self.draws_chance:
            seed_globals(self.seed)
            options = spiel_games.with_seed(self.target, dict(self.options), self.seed)
            game = spiel_games.load(self.target, options)
        self.state = game.new_initial_state()
        self._settle()

    def to_move(self) -> int | list[int] | None:
        if self.player == _SIMULTANEOUS:
            return list(range(self.seats))
        return None if self.player == _TERMINAL else self.player

    def legal(self, seat: int) -> list[str]:
        if self.player == _SIMULTANEOUS:
            return list(map(str, self.state.legal_actions(seat) or [NO_ACTION]))
        return list(map(str, self.state.legal_actions()))

    def play(self, seat: int, move: str) -> None:
        if self.player == _SIMULTANEOUS:
            self.joint = [*(self.joint or ()), int(move)]
            if len(self.joint) < self.seats:
                return
            self.state.apply_actions(self.joint)
            self.joint = None
        else:
            self.state.apply_action(int(move))
        self._settle()

    def _settle(self) -> None:
        """Plays chance's moves. They go into the record, which is then the state's history."""
        state = self.state
        self.player: int = int(state.current_player())
        while self.player == _CHANCE:
            action = draw_chance(state, self.rng)
            state.apply_action(action)
            self.log_chance(action)
            self.player = int(state.current_player())

    def play_out(self, rng: random.Random) -> None:
        state, unit = self.state, rng.random
        while (player := int(state.current_player())) not in (_TERMINAL, _SIMULTANEOUS):
            if player == _CHANCE:
                state.apply_action(draw_chance(state, self.rng))
            else:
                actions = state.legal_actions()
                state.apply_action(actions[int(unit() * len(actions))])
        self.player = player

    def returns(self) -> list[float]:
        returns: list[float] = self.state.returns()
        if self.bounds is None:
            return returns
        # A sum of rewards may pass its bound by a rounding error.
        low, high = self.bounds
        within = [min(max(value, low), high) for value in returns]
        return [cut if math.isclose(cut, value) else value for cut, value in zip(within, returns)]

    def view(self, seat: int) -> Json:
        if self.texts:
            return self._texts(seat)
        return self.view_in(seat, "tensor") if self.hidden else {"observation": str(self.state)}

    def _texts(self, seat: int) -> Json:
        return {key: getattr(self.state, f"{key}_string")(seat) for key in self.texts}

    def view_in(self, seat: int, form: str) -> Json:
        if form == "state":
            return self._state_for(seat)
        method = self.tensors[0] if form == "tensor" else form
        return {
            "tensor": getattr(self.state, method)(seat),
            "shape": getattr(self.spiel, f"{method}_shape")(),
            "dtype": "float32",
            "actions": self.spiel.num_distinct_actions(),
        }

    def _state_for(self, seat: int) -> Json:
        """All that the seat knows: a history that it can't tell from the true one, if possible."""
        if self.shows_history and not self.hidden:
            return {"history": self.state.history()}
        if self.shows_history and self.resampler and self.player != _TERMINAL:
            return {"history": self.resampler.draw(self.state, seat, random.Random(0)).history()}
        tensors = {form: getattr(self.state, form)(seat) for form in self.tensors}
        return {**self._texts(seat), **tensors}

    def copy(self) -> OpenSpiel:
        twin = OpenSpiel()
        twin.state, twin.player = self.state.clone(), self.player
        return twin

    def sample(self, seat: int) -> None:
        if self.resampler and self.player != _TERMINAL:
            self.state = self.resampler.draw(self.state, seat, self.rng)
            self._settle()

    def key(self) -> str:
        # A state's text may leave out what decides the future, such as repetitions.
        return str(self.state.history_str())

    def move_name(self, seat: int, move: str) -> str:
        return "no move" if int(move) == NO_ACTION else self.state.action_to_string(seat, int(move))

    def draw(self, seat: int | None) -> Json:
        if seat is None or not self.hidden:
            return {"text": str(self.state)}
        return {"text": str(next(iter(self.view(seat).values())))}
