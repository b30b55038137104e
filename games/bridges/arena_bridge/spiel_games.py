"""Loads an OpenSpiel game from the arena's name and options, for the bridge and for agents."""

from __future__ import annotations

import importlib
import json
import math
import random
import sys
from typing import Any

from arena_game import Json

from .common import Refusal, did_you_mean, import_own, require, source_hash

SEED = "rng_seed"


def open_spiel() -> Any:
    return require("pyspiel", "open-spiel")


def register(name: str, options: Json) -> str:
    """Imports what registers the game. Returns the version of its rules."""
    pyspiel = open_spiel()
    version = f"OpenSpiel {pyspiel.__version__}"
    if "import" in options:
        version += f", {source_hash(import_own(str(options['import'])))}"
    if name not in pyspiel.registered_names() or "python_" in json.dumps(options):
        importlib.import_module("open_spiel.python.games")
    return version


def load(name: str, options: Json) -> Any:
    """The game, which `register` has made known."""
    pyspiel = open_spiel()
    given = {key: value for key, value in options.items() if key != "import"}
    parameters = _parameters({**given, "name": name})
    try:
        return pyspiel.load_game(parameters.pop("name"), parameters)
    except pyspiel.SpielError as error:
        needs = ", ".join(_kind(name).parameter_specification)
        advice = "" if _kind(name).default_loadable else f". It needs some of {needs}"
        raise Refusal(f"OpenSpiel cannot load it: {' '.join(str(error).split())}{advice}") from None


def refusal(game: Any) -> str | None:
    """Why the arena can't play a game."""
    kind = game.get_type()
    if kind.dynamics.name == "MEAN_FIELD":
        return "it is a mean-field game, which has a whole population in place of seats"
    if game.num_distinct_actions() == 0:
        return "its moves have no action numbers, and can't be listed"
    if "add_noise" in str(game):
        return "its noise depends on the games played before, so no game could be repeated"
    return None


def is_hidden(kind: Any) -> bool:
    if kind.information.name == "ONE_SHOT":
        return bool(kind.chance_mode.name != "DETERMINISTIC")
    return bool(kind.information.name == "IMPERFECT_INFORMATION")


def draws_own_chance(kind: Any) -> bool:
    """The generator of such a game is shared by its copies, which would foresee its chance."""
    return bool(kind.chance_mode.name == "SAMPLED_STOCHASTIC")


def without_seed(parameters: Json) -> Json:
    """Those that are the same in all games, as JSON can hold them."""
    kept = {key: value for key, value in parameters.items() if key != SEED}
    return {k: without_seed(v) if isinstance(v, dict) else _finite(v) for k, v in kept.items()}


def with_seed(name: str, options: Json, seed: int) -> Json:
    """The options, with the seed for each game among them that draws its own chance."""
    inner = {k: with_seed(v["name"], v, seed) for k, v in options.items() if _is_game(v)}
    own = {SEED: seed} if SEED in _kind(name).parameter_specification else {}
    return {**options, **inner, **own}


def draw_chance(state: Any, rng: random.Random) -> int:
    outcomes, left = state.chance_outcomes(), rng.random()
    for action, probability in outcomes:
        left -= probability
        if left < 0:
            return int(action)
    return int(max(outcomes, key=lambda outcome: outcome[1])[0])


def _is_game(value: Any) -> bool:
    return isinstance(value, dict) and "name" in value


def _finite(value: Any) -> Any:
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _kind(name: str) -> Any:
    kinds = {kind.short_name: kind for kind in open_spiel().registered_games()}
    if name not in kinds:
        raise Refusal(
            f"OpenSpiel has no game `{name}`.{did_you_mean(name, kinds)} `arena list` shows its "
            f"games. For one that you register in Python, name its file or module, as in "
            f"`openspiel:{name}(import=rules.py)`"
        )
    return kinds[name]


def _parameters(given: Json) -> Json:
    """A game's `name` and parameters, each with the type that OpenSpiel insists on."""
    defaults = _kind(given["name"]).parameter_specification
    parameters = {"name": given["name"]}
    for key, value in given.items():
        if key == "name":
            continue
        if key not in defaults:
            known = f"It has {', '.join(defaults)}" if defaults else "It has none"
            raise Refusal(f"there is no parameter `{key}`.{did_you_mean(key, defaults)} {known}")
        parameters[key] = _converted(key, value, defaults[key])
    return parameters


def _converted(key: str, value: Any, default: Any) -> Any:
    if isinstance(default, dict):
        if isinstance(value, str):
            value = open_spiel().game_parameters_from_string(value)
        if _is_game(value):
            return _parameters(value)
        kind = "a game, such as `goofspiel(num_cards=4)`"
    elif isinstance(default, str):
        return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
    elif isinstance(default, bool):
        if str(value).lower() in ("true", "false"):
            return str(value).lower() == "true"
        kind = "true or false"
    elif isinstance(default, int):
        if type(value) is int and -(2**31) <= value < 2**31:
            return value
        kind = "a whole number of 32 bits"
    else:
        try:
            return float(str(value))
        except ValueError:
            kind = "a number"
    raise Refusal(f"the parameter `{key}` must be {kind}, not {json.dumps(value)}")


def is_in_python(state: Any) -> bool:
    return getattr(sys.modules.get(type(state).__module__), "__file__", "").endswith(".py")
