"""The games of the packages that are installed, for `arena list`."""

from __future__ import annotations

import importlib.util
import json
import sys
from pathlib import Path

from arena_game import Json

from . import spiel_games
from .classics import is_hidden


def answer() -> None:
    print(json.dumps([*_openspiel(), *_pettingzoo()]), file=sys.__stdout__, flush=True)


def pettingzoo_modules(family: str = "*") -> list[str]:
    """Found without importing them, which takes seconds and may need other packages."""
    spec = importlib.util.find_spec("pettingzoo")
    files = Path(spec.origin).parent.glob(f"{family}/*_v[0-9]*.py") if spec and spec.origin else ()
    return sorted(f"pettingzoo.{file.parent.name}.{file.stem}" for file in files)


def _openspiel() -> list[Json]:
    if not importlib.util.find_spec("pyspiel"):
        return []
    return [
        {
            "name": f"openspiel:{kind.short_name}",
            "about": kind.long_name,
            "hidden": spiel_games.is_hidden(kind),
            "options": spiel_games.without_seed(kind.parameter_specification),
        }
        for kind in spiel_games.open_spiel().registered_games()
        # This wrapper loads with its defaults, though it says otherwise.
        if (kind.default_loadable or kind.short_name == "coop_to_1p")
        and kind.dynamics.name != "MEAN_FIELD"
        and kind.short_name != "crossword"
    ]


def _pettingzoo() -> list[Json]:
    return [
        {"name": f"pettingzoo:{name}", "about": "", "hidden": is_hidden(name), "options": {}}
        for name in pettingzoo_modules("classic")
    ]
