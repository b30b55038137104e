"""Plays a tournament."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from . import _program
from ._errors import BadInput
from ._progress import Bar, Progress
from ._results import Results

_WORD = re.compile(r"\w+")


def run(
    tournament: Mapping[str, Any] | str | os.PathLike[str],
    out: str | os.PathLike[str] | None = None,
    *,
    jobs: int | None = None,
    seed: int | str | None = None,
    fresh: bool = False,
    replay_forfeits: bool = False,
    log_dialogue: bool = False,
    require: str | Iterable[str] = (),
    progress: bool | Callable[[Progress], object] = True,
) -> Results:
    """Plays what is missing of a tournament, as `arena run` does.

    `tournament` is a file's path, or a dict of its keys whose paths start from the current folder.
    `out` is the results folder: by default `results/` and the file's stem, or the dict's name or game.
    `progress` is a function to call in place of the bar, or False.
    After Ctrl-C the games so far are stored, and the same call goes on from there.
    """
    if isinstance(tournament, Mapping):
        file, given = "-", _as_json({"name": _title(tournament), **tournament})
        stem = "-".join(_WORD.findall(_title(tournament)))[:60]
    else:
        file, given = os.path.abspath(os.path.expanduser(tournament)), ""
        stem = Path(file).stem
    folder = (Path("results", stem) if out is None else Path(out)).expanduser().absolute()

    values = [("out", folder), ("format", "json"), ("jobs", jobs), ("seed", seed)]
    values += [("require", one) for one in ([require] if isinstance(require, str) else require)]
    flags = {"fresh": fresh, "replay-forfeits": replay_forfeits, "log-dialogue": log_dialogue}
    arguments = ["run", file, *(f"--{name}={value}" for name, value in values if value is not None)]
    arguments += [f"--{name}" for name, is_set in flags.items() if is_set]

    bar = Bar()
    observe = progress if callable(progress) else bar.show if progress else None
    try:
        with _program.call(arguments, given, observe) as ended:
            printed = ended.output.read()
    finally:
        bar.clear()
    results = Results(folder, json.loads(printed)) if printed.endswith("}\n") else None
    if ended.status != 0 or results is None:
        error = ended.error()
        error.results = results
        raise error
    return results


def _as_json(tournament: Mapping[str, Any]) -> str:
    """JSON is YAML, but for its escapes of the characters past U+FFFF."""
    try:
        text = json.dumps(tournament, default=_plain, ensure_ascii=False, allow_nan=False)
    except (TypeError, ValueError) as error:
        raise BadInput(f"the tournament cannot be written as JSON: {error}") from None
    # YAML takes these for line breaks, or refuses them.
    return re.sub("[\x7f-\x9f\u2028\u2029\ufeff]", lambda it: f"\\u{ord(it[0]):04x}", text)


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        # A bare name would be taken for a plugin's or a game's.
        return os.path.abspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    remedy = ". An agent is a file: write it to a .py, and give its path" if callable(value) else ""
    raise TypeError(f"{value!r} is no text, number, list or dict{remedy}")


def _title(tournament: Mapping[str, Any]) -> str:
    titles = (tournament.get("name"), tournament.get("game"), "tournament")
    return next(title for title in titles if isinstance(title, str) and _WORD.search(title))
