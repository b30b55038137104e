"""Many more games than an event's, in the bridge alone: one return out of bounds stops a run."""

import itertools
import math
import os
import random

import pytest
from arena_bridge.common import BridgeServer
from arena_bridge.openspiel import OpenSpiel
from test_every_game import PLAYABLE

MOVES = int(os.environ.get("BRIDGE_MOVES", "2000"))


# The solver of the bridge games takes seconds a game.
@pytest.mark.parametrize("name", [name for name in PLAYABLE if not name.startswith("bridge")])
def test_returns_keep_their_bounds_and_the_record_is_the_history(name):
    server = BridgeServer(type("Game", (OpenSpiel,), {"target": name}))
    low, high = server.hello({}).get("bounds", (-math.inf, math.inf))
    rng, played = random.Random(0), 0
    for seed in itertools.count():
        position = server.start({"state": 0, "seed": seed})
        record = position.get("chance", [])
        while position["to_move"]:
            moves = [*zip(position["to_move"], map(rng.choice, position["legal"]))]
            position = server.play({"state": 0, "moves": moves})
            record += [move for _, move in moves] + position.get("chance", [])
        assert list(map(int, record)) == server.games[0].state.history(), seed
        assert all(low <= value <= high for value in position["returns"]), seed
        played += len(record)
        if played >= MOVES:
            break
