"""Plays the policy in table.json, and starts quicker than one that must be solved."""

import json
import random
from pathlib import Path

from arena_agent import run

TABLE = json.loads(Path("table.json").read_text())


def choose(turn):
    actions, weights = zip(*TABLE[turn.view["information_state"]])
    return str(random.choices(actions, weights)[0])


run(choose)
