"""A script for games of any kind. Never edit it. It forfeits if the host breaks a promise."""

import json
import sys


def ask(message):
    print(json.dumps(message), flush=True)
    return json.loads(sys.stdin.readline() or sys.exit())


hello = json.loads(sys.stdin.readline())
if hello["game"] == "tictactoe":
    hello.update(seats=2, bounds=None, simulator=True)
    hello.update(hidden=False, chance=False, simultaneous=False)
seats, (low, high) = hello["seats"], hello["bounds"] or (-1, 1)
assert hello["hidden"] == hello["chance"] == (hello["game"] == "guess")
assert hello["simultaneous"] == (hello["game"] == "matrix")
print(json.dumps({"type": "ready", "features": ["simulator", "any_kind"]}), flush=True)
while line := sys.stdin.readline():
    message = json.loads(line)
    if message["type"] == "turn":
        here = ask({"type": "simulate", "view": message["seat"], "playouts": 3})
        if hello["simulator"]:
            assert [here[key] for key in ("to_move", "legal", "view")] == [
                message[key] for key in ("seat", "legal", "view")
            ]
            assert len(here["returns"]) == len(here["scores"]) == seats
            assert all(low <= value <= high for value in here["returns"])
            assert all(0 <= score <= 1 for score in here["scores"])
            assert sum(here["playouts"]) == 3 if seats == 2 else "playouts" not in here
        else:
            assert "error" in here
        print(json.dumps({"move": message["legal"][-1]}), flush=True)
    elif message["type"] == "end":
        assert low <= message["return"] <= high
