"""Deals again what a seat can't see of an OpenSpiel state, from what it knows and nothing else.

Of OpenSpiel's own `resample_from_infostate`, most keep a secret. In euchre and Oh Hell the undealt
cards stay, in hearts the cards being passed, and in colored trails the rival's proposal. In
blackjack and gin rummy the result tells the true cards to anyone who knows the seed.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from . import tricks
from .spiel_games import draw_chance, draws_own_chance, is_hidden, is_in_python


@dataclass(frozen=True)
class Resampler:
    draw: Callable[[Any, int, random.Random], Any]
    replays: bool = True
    """Whether the result is known to be played from the start, so that its history is no secret."""


def resampler_of(game: Any) -> Resampler | None:
    state, parameters = game.new_initial_state(), game.get_parameters()
    if is_in_python(state):
        is_written = hasattr(type(state).resample_from_infostate, "__code__")
        return Resampler(_packaged, replays=False) if is_written else None
    name = game.get_type().short_name
    # A subgame, or a game from a file, is dealt in another way.
    is_usual_poker = "numHoleCards" in parameters and not parameters.get("handReaches")
    if name == "universal_poker" and not is_usual_poker:
        return None
    return Resampler(_BY_GAME[name]) if name in _BY_GAME else None


def shows_history(game: Any) -> bool:
    """Whether a seat can be given a whole history, true or dealt again."""
    kind, resampler = game.get_type(), resampler_of(game)
    is_safe = not is_hidden(kind) or resampler is not None and resampler.replays
    return is_safe and not draws_own_chance(kind)


def _packaged(state: Any, seat: int, rng: random.Random) -> Any:
    return state.resample_from_infostate(seat, rng.random)


def _redraw(game: Any, history: list[int], hidden: Collection[int], rng: random.Random) -> Any:
    """Draws the deals at these places again, until they take no card that shows up later."""
    while True:
        state = game.new_initial_state()
        for place, action in enumerate(history):
            if place in hidden:
                action = draw_chance(state, rng)
            elif action not in state.legal_actions():
                break
            state.apply_action(action)
        else:
            return state


def _poker(state: Any, seat: int, rng: random.Random) -> Any:
    game, history = state.get_game(), state.history()
    each = game.get_parameters().get("numHoleCards", 1)
    own = slice(seat * each, (seat + 1) * each)
    history[own] = sorted(history[own])
    hidden = [place for place in range(game.num_players() * each) if place // each != seat]
    return _redraw(game, history, hidden, rng)


def _blackjack(state: Any, seat: int, rng: random.Random) -> Any:
    dealers_first_card = 2
    while True:
        sample = _redraw(state.get_game(), state.history(), [dealers_first_card], rng)
        if sample.current_player() == state.current_player():
            return sample


def _colored_trails(state: Any, seat: int, rng: random.Random) -> Any:
    board, *proposals = state.history()
    sample = _packaged(state.get_game().new_initial_state().child(board), seat, rng)
    for proposer, proposal in enumerate(proposals):
        # The responder sees both once it is to move.
        is_seen = proposer == seat or seat == len(proposals) == 2
        sample.apply_action(proposal if is_seen else rng.choice(sample.legal_actions()))
    return sample


_BY_GAME: dict[str, Callable[[Any, int, random.Random], Any]] = {
    "bargaining": _packaged,
    "blackjack": _blackjack,
    "bridge": _packaged,
    "colored_trails": _colored_trails,
    "euchre": tricks.euchre,
    "hearts": tricks.hearts,
    "kuhn_poker": _poker,
    "leduc_poker": _poker,
    "oh_hell": tricks.oh_hell,
    "universal_poker": _poker,
}
