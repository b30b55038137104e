"""What both bridges add to a game in Python."""

from __future__ import annotations

import difflib
import importlib
import importlib.util
import os
import random
import shlex
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from arena_game import Game, Json, _Refusal, _Server

Refusal = _Refusal
# Both packages pass seeds on as 32-bit integers with a sign.
SEED_LIMIT = 2**31


class Bridge(Game):
    """A move is an action's number, as a text."""

    target = ""
    """What follows the colon in `game`, without the options."""
    forms: Sequence[str] = ()
    version = ""
    slow = False
    seed = 0

    @classmethod
    def read_options(cls, given: Json) -> Json:
        """Only the package knows them, so `configure` checks them."""
        return given

    def view_in(self, seat: int, form: str) -> Any:
        raise NotImplementedError

    def play_out(self, rng: random.Random) -> None:
        """Plays random moves towards the end, if it can do so quicker than the helper."""


class BridgeServer(_Server):
    rules: type[Bridge]

    def hello(self, request: Json) -> Json:
        ready = super().hello(request)
        # Other people's games may draw from the module `random`, which the bridges seed.
        self.watches_left = 0
        if not (self.rules.hidden and self.rules.copyable):
            ready["features"] = [name for name in ready["features"] if name != "sample"]
        return {**ready, **{key: getattr(self.rules, key) for key in ("forms", "version", "slow")}}

    def start(self, request: Json) -> Json:
        self.rules.seed = request["seed"] % SEED_LIMIT
        return super().start(request)

    def view(self, request: Json) -> Json:
        if "form" not in request:
            return super().view(request)
        return {"view": self._bridge(request).view_in(request["seat"], request["form"])}

    def playout(self, request: Json) -> Json:
        game = self._bridge(request)
        game.play_out(random.Random(request["seed"] + 2**64))
        return self._position(request, game) if game.to_move() is None else super().playout(request)

    def _bridge(self, request: Json) -> Bridge:
        game = self.games[request["state"]]
        assert isinstance(game, Bridge)
        return game


def require(module: str, package: str) -> Any:
    """Imports a module, or says how to install it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise missing(error, package) from None


def missing(error: ImportError, package: str) -> Refusal:
    python = shlex.quote(sys.executable)
    return Refusal(
        f"{python} lacks `{error.name or package}`. Install it with `{python} -m pip install "
        f"{shlex.quote(package)}`, or name another interpreter with `python:` or ARENA_PYTHON"
    )


def import_own(name: str) -> ModuleType:
    """A user's module, by its file's path or its name."""
    is_file = name.endswith(".py")
    if is_file and not os.path.isfile(name):
        raise Refusal(f"there is no file {os.path.abspath(name)}")
    sys.path.insert(0, os.path.dirname(os.path.abspath(name)) if is_file else os.getcwd())
    # Python would take its cache for fresh after a quick edit that keeps the file's size.
    sys.dont_write_bytecode = True
    try:
        return importlib.import_module(Path(name).stem if is_file else name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):
            raise
        places = f"in {os.getcwd()} or among the packages of {sys.executable}"
        raise Refusal(f"there is no module `{name}` {places}") from None


def source_hash(module: ModuleType) -> str:
    """Of a module's whole package. The arena itself sees only the files beside the tournament's."""
    import hashlib

    top = sys.modules[module.__name__.partition(".")[0]]
    folders = getattr(top, "__path__", ())
    files = [file for folder in folders for file in sorted(Path(folder).rglob("*.py"))]
    digest = hashlib.sha256()
    for file in files or [Path(module.__file__ or os.devnull)]:
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    return digest.hexdigest()[:16]


def seed_globals(seed: int) -> None:
    """For a game that has no generator of its own."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word.lower(), list(known), n=1)
    return f" Did you mean `{close[0]}`?" if close else ""
