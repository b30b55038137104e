"""These tests need both packages, and the arena's path in ARENA. `.ci/run bridges` runs them."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "games/bridges"), str(ROOT / "games/sdk/python")]


class Arena:
    """An empty folder but for the tests' files and the examples."""

    def __init__(self, folder):
        self.folder = folder
        for source in ("tests/bridges/files", "tournaments/leduc", "tournaments/zoo"):
            shutil.copytree(ROOT / source, folder, dirs_exist_ok=True)

    def __call__(self, *words, status=0):
        env = {**os.environ, "ARENA_PYTHON": sys.executable, "XDG_STATE_HOME": str(self.folder)}
        command = [os.environ["ARENA"], *words]
        ran = subprocess.run(
            command, cwd=self.folder, env=env, capture_output=True, text=True, check=False
        )
        assert ran.returncode == status, ran.stdout + ran.stderr
        return ran

    def write(self, game, agents=None, games=2, **keys):
        agents = agents or ["random", {"name": "other", "plugin": "random"}]
        event = {"seed": 1, "game": game, "agents": agents, "games_per_match": games, **keys}
        (self.folder / "t.yaml").write_text(json.dumps(event))

    def run(self, *arguments, **keys):
        """The report of one event, in which nobody may forfeit."""
        self.write(*arguments, **keys)
        self.last = self("run", "t.yaml", "--jobs", "1", "--format", "json")
        event = json.loads(self.last.stdout)["events"][0]
        assert not any(row["forfeits"] for row in event["standings"]), self.last.stdout
        return event

    def refusal(self, *arguments, **keys):
        self.write(*arguments, **keys)
        return self("run", "t.yaml", status=2).stderr

    def games(self, results="results/t"):
        return [json.loads(line) for line in self("export", results).stdout.splitlines()]


@pytest.fixture
def arena(tmp_path):
    return Arena(tmp_path)
