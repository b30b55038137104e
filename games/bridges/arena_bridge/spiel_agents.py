"""The state that an agent's `Bot` or `Policy` is shown. It holds only what its seat knows."""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
import pyspiel
from arena_game import Json

from .common import Refusal
from .resample import resampler_of, shows_history
from .spiel_games import is_hidden

# Told of each step before it is played: the state, and one action or one for each seat.
Listener = Callable[[Any, list[int]], None]


def check_bot(bot: Any, game: Any) -> None:
    """OpenSpiel's searchers in C++ would crash on a state that can't be copied."""
    if not hasattr(bot, "step"):
        raise Refusal(f"`make` returned {bot!r}. Return a `pyspiel.Bot`")
    if isinstance(bot, (pyspiel.MCTSBot, pyspiel.ISMCTSBot)) and not shows_history(game):
        raise _unsearchable(game)


def _unsearchable(game: Any) -> Refusal:
    return Refusal(
        f"{game.get_type().short_name} can't be searched without giving away what is hidden. Its "
        "states have only a seat's observations and legal actions"
    )


class States:
    """Rebuilds the states of one seat's game from its views in the form `state`."""

    def __init__(self, game: Any, listener: Listener | None = None) -> None:
        self.game, self.listener = game, listener
        self.is_hidden = is_hidden(game.get_type())
        self.resampler = resampler_of(game) if self.is_hidden else None
        self.state: Any = None
        self.played = 0

    def of(self, view: Json, seat: int, legal: list[int]) -> Any:
        if "history" not in view:
            return _SeenState(_SeenGame(self.game, view), seat, legal)
        if self.state is None or self.is_hidden:
            self.state, self.played = self.game.new_initial_state(), 0
        history = view["history"]
        while self.played < len(history):
            is_joint = self.state.is_simultaneous_node()
            actions = history[self.played :][: self.game.num_players() if is_joint else 1]
            if self.listener and not self.is_hidden:
                self.listener(self.state, actions)
            if is_joint:
                self.state.apply_actions(actions)
            else:
                self.state.apply_action(actions[0])
            self.played += len(actions)
        if self.resampler:
            # The arena's guess at the hidden cards is always the same one.
            return self.resampler.draw(self.state, seat, random.Random(random.getrandbits(64)))
        return self.state.clone()


class _SeenGame(pyspiel.Game):
    """OpenSpiel's C++ reaches the texts and tensors of a state in Python through its game."""

    def __init__(self, game: Any, view: Json) -> None:
        info = pyspiel.GameInfo(
            num_distinct_actions=game.num_distinct_actions(),
            max_chance_outcomes=game.max_chance_outcomes(),
            num_players=game.num_players(),
            min_utility=game.min_utility(),
            max_utility=game.max_utility(),
            utility_sum=game.utility_sum(),
            max_game_length=game.max_game_length(),
        )
        super().__init__(game.get_type(), info, game.get_parameters())
        self.real, self.view = game, view

    def make_py_observer(self, kind: Any = None, params: Any = None) -> _Observer:
        key = "information_state" if kind and kind.perfect_recall else "observation"
        return _Observer(self.view.get(key), self.view.get(f"{key}_tensor"))

    def new_initial_state(self) -> _SeenState:
        """OpenSpiel makes one to learn the size of the tensors."""
        return _SeenState(self, 0, [])


class _Observer:
    def __init__(self, text: str | None, tensor: list[float] | None) -> None:
        self.text, self.tensor = text, np.array(tensor or [], np.float32)
        self.dict = {"tensor": self.tensor}

    def set_from(self, state: Any, player: int) -> None:
        state.check_seat(player)

    def string_from(self, state: Any, player: int) -> str:
        state.check_seat(player)
        if self.text is None:
            raise Refusal("the game does not provide this text")
        return self.text


class _SeenState(pyspiel.State):
    """A seat's turn in a game whose hidden parts can't be dealt again."""

    def __init__(self, game: _SeenGame, seat: int, legal: list[int]) -> None:
        super().__init__(game)
        self.seen, self.seat, self.legal = game, seat, legal

    def get_game(self) -> Any:
        return self.seen.real

    def current_player(self) -> int:
        return self.seat

    def is_terminal(self) -> bool:
        return False

    def _legal_actions(self, player: int) -> list[int]:
        return self.legal

    def check_seat(self, player: int) -> None:
        if self.legal and player != self.seat:
            raise Refusal(f"an agent in seat {self.seat} can't see for seat {player}")

    def _action_to_string(self, player: int, action: int) -> str:
        return str(action)

    def __str__(self) -> str:
        view = self.seen.view
        return str(view.get("information_state", view.get("observation", "")))

    def _refuse(self, *_: Any) -> NoReturn:
        raise _unsearchable(self.seen.real)

    clone = child = apply_action = _apply_action = history = resample_from_infostate = _refuse
    __deepcopy__ = __getstate__ = returns = _refuse
