"""Walks a game's tree from Python, as an agent that tells its speed as usage."""

import time

from arena_agent import Resign, run


def walk(state, depth):
    if depth == 0 or state.to_move is None:
        return 1
    return 1 + sum(walk(state.child(move), depth - 1) for move in state.legal())


def choose(turn):
    if turn.seat == 0:
        started = time.perf_counter()
        turn.usage["positions"] = walk(turn.state(), turn.setup.params["depth"])
        turn.usage["seconds"] = time.perf_counter() - started
    raise Resign


run(choose, settings={"depth": 0})
