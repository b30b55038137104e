"""Compares Connect Four with OpenSpiel's: perft from the start, and all through random games."""

import json
import random
import subprocess
import sys

import pyspiel


def perft(state, depth):
    if depth == 1:
        return len(state.legal_actions())
    return sum(perft(state.child(action), depth - 1) for action in state.legal_actions())


def compare(state, depth):
    moves = " ".join(str(action + 1) for action in state.history())
    arguments = ["rules", "connect4", "--moves", moves, "--perft", str(depth), "--format", "json"]
    ours = json.loads(subprocess.check_output([sys.argv[1], *arguments]))
    is_over = state.is_terminal()
    theirs = {
        "to_move": None if is_over else state.current_player(),
        "legal": [str(action + 1) for action in state.legal_actions()],
        "outcome": {1: "first", -1: "second", 0: "draw"}[state.returns()[0]] if is_over else None,
        "nodes": perft(state, depth),
    }
    assert ours == theirs, (moves, ours, theirs)


def main():
    game, rng, positions = pyspiel.load_game("connect_four"), random.Random(1), 0
    compare(game.new_initial_state(), 8)
    for number in range(20):
        state = game.new_initial_state()
        while not state.is_terminal():
            # Half the games put off their end, to reach full columns and draws.
            children = [state.child(action) for action in state.legal_actions()]
            unfinished = [child for child in children if number % 2 and not child.is_terminal()]
            state = rng.choice(unfinished or children)
            compare(state, 3)
            positions += 1
    print(f"Connect Four agrees with OpenSpiel at perft 8, and in {positions} positions")


main()
