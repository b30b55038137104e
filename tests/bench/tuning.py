"""What `arena tune` finds, over several seeds."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, stdev
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


def arena(command: str, event: dict[str, Any]) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "t.yaml").write_text(json.dumps(event))
        words = [os.environ["ARENA"], command, "t.yaml", "--format", "json"]
        return json.loads(subprocess.run(words, cwd=folder, check=True, capture_output=True).stdout)


def tuned(event: dict[str, Any], agent: dict[str, Any], seeds: int) -> list[dict[str, float]]:
    event = {**event, "games_per_match": 2, "agents": [agent]}
    return [arena("tune", {**event, "seed": seed})["tuned"] for seed in range(1, seeds + 1)]


def synthetic() -> Iterator[str]:
    """`tests/agents/hill.c`, whose best settings are known."""
    yield "| Setting | Range | Start | Best | Games | Tuned: mean ± deviation | Furthest |"
    yield "|---|---|--:|--:|--:|--:|--:|"
    ranges = {"x": {"start": 0.2, "min": 0, "max": 1}, "n": {"start": 32, "min": 0, "max": 40}}
    with tempfile.TemporaryDirectory() as folder:
        library, source = f"{folder}/hill.so", ROOT / "tests/agents/hill.c"
        flags = ["-O2", "-shared", "-fPIC", f"-I{ROOT}/agents/sdk/include"]
        subprocess.run(["cc", *flags, source, "-o", library], check=True)
        for budget in (2000, 20_000):
            event = {"game": "connect4", "budget": budget}
            runs = tuned(event, {"plugin": library, "tune": ranges}, 10)
            for name, best in {"x": 0.7, "n": 12}.items():
                found, given = [run[name] for run in runs], ranges[name]
                furthest = max(found, key=lambda value: abs(value - best))
                yield (
                    f"| `{name}` | {given['min']} to {given['max']} | {given['start']} | {best} | "
                    f"{budget:,} | {mean(found):.3g} ± {stdev(found):.2g} | {furthest:.3g} |"
                )


def won_back(bounds: dict[str, float]) -> str:
    """The detuned `mcts` and each tuned one play `mcts` as it comes, on as many new games."""
    agent, games = {"plugin": "mcts", "params": {"simulations": 100}}, 4000
    event = {"game": "connect4", "budget": games}
    runs = tuned(event, {**agent, "tune": {"exploration": bounds}}, 3)
    values = [run["exploration"] for run in runs]

    def lead(value: float) -> str:
        changed = {**agent, "name": "changed", "params": {"simulations": 100, "exploration": value}}
        match = {"game": "connect4", "seed": "check", "games_per_match": games}
        played = arena("run", {**match, "agents": [changed, agent]})["events"][0]["matches"][0]
        return f"{played['elo']:+.0f} ± {played['elo_error']:.0f}"

    start, ends = bounds["start"], ", ".join(f"{value:.3g}" for value in values)
    width, leads = bounds.get("c_end", "default"), ", ".join(map(lead, values))
    return f"| {start} | {lead(start)} | {width} | {ends} | {leads} |"


def real() -> Iterator[str]:
    yield "| Start | Its Elo | `c_end` | Tuned | Their Elo |\n|--:|--:|--:|---|---|"
    for keys in ({"start": 0}, {"start": 4}, {"start": 4, "c_end": 1}):
        yield won_back({"min": 0, "max": 5, **keys})
