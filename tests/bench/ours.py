"""Times whole `arena run` processes."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TWO_RANDOM: list[Any] = ["random", {"name": "other", "plugin": "random"}]


@dataclass(frozen=True)
class Run:
    seconds: float
    games: int
    moves: int
    peak_megabytes: float
    usage: dict[str, float]


def has_game(binary: str, game: str) -> bool:
    return subprocess.run([binary, "rules", game], capture_output=True, check=False).returncode == 0


def run(
    game: str,
    games: int,
    agents: list[Any] = TWO_RANDOM,
    jobs: int = 1,
    binary: str | None = None,
    **keys: Any,
) -> Run:
    """Plays a new tournament, from the program's start to its report page."""
    tournament = {
        "game": game,
        "seed": "a benchmark's seed",
        "games_per_match": games,
        "agents": agents,
        **keys,
    }
    with tempfile.TemporaryDirectory() as folder:
        file, printed, warned = (Path(folder, name) for name in ("t.yaml", "out", "err"))
        file.write_text(json.dumps(tournament))
        if game.endswith(".py"):
            shutil.copy(Path(__file__).parent / game, folder)
        arena = binary or os.environ["ARENA"]
        command = [arena, "run", file.name, "--jobs", str(jobs), "--format", "json"]
        env = {**os.environ, "ARENA_PYTHON": sys.executable}
        with printed.open("w") as out, warned.open("w") as err:
            started = time.perf_counter()
            process = subprocess.Popen(command, cwd=folder, env=env, stdout=out, stderr=err)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise RuntimeError(warned.read_text())
        event = json.loads(printed.read_text())["events"][0]
    if any(row["forfeits"] for row in event["standings"]):
        raise RuntimeError(f"an agent forfeited at {game}, so the figure would be wrong")
    played, moves = (sum(match[key] for match in event["matches"]) for key in ("games", "moves"))
    told = {name: it for row in event["standings"] for name, it in row.get("usage", {}).items()}
    return Run(seconds, played, moves, usage.ru_maxrss / 1024, told)


def report_times(games: int, tries: int) -> list[float]:
    """The seconds of `arena report` on one match of tic-tac-toe."""
    arena, times = os.environ["ARENA"], []
    with tempfile.TemporaryDirectory() as folder:
        match = [arena, "match", "tictactoe", "random", "random", "--games", str(games)]
        subprocess.run([*match, "--out", folder], check=True, capture_output=True)
        for _ in range(tries):
            started = time.perf_counter()
            subprocess.run([arena, "report", folder], check=True, capture_output=True)
            times.append(time.perf_counter() - started)
    return times


def report_of_a_crowd(agents: int, tries: int) -> list[Run]:
    """Times `arena report` on one round robin of a pair of games a match."""
    crowd = [{"name": f"r{number}", "plugin": "random"} for number in range(agents)]
    tournament = {"game": "tictactoe", "seed": 1, "games_per_match": 2, "agents": crowd}
    arena, runs = os.environ["ARENA"], []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "t.yaml").write_text(json.dumps(tournament))
        subprocess.run([arena, "run", "t.yaml"], cwd=folder, capture_output=True, check=True)
        for _ in range(tries):
            started = time.perf_counter()
            command = [arena, "report", "results/t"]
            process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode != 0:
                raise RuntimeError("the report failed")
            runs.append(Run(seconds, agents * (agents - 1), 0, usage.ru_maxrss / 1024))
    return runs


def compiled(source: str, folder: str) -> str:
    program = str(Path(folder, Path(source).stem))
    subprocess.run(["cc", "-O2", Path(__file__).with_name(source), "-o", program], check=True)
    return program
