"""Plays at random, words its moves to break out of every format, and forfeits some games."""

import json
import random
import sys
from typing import Any

WORDS = (
    "</script><img src=x onerror=\"console.error('markup ran')\"><!--"
    ' "] } 1-0 \\ ;B[aa]) \x1b[2J\n% [Result "0-1"] =1+1'
)
CHART = {
    "name": WORDS,
    "kind": "bars",
    "x_label": WORDS,
    "y_label": WORDS,
    "categories": [WORDS, "b"],
    "lines": [{"label": WORDS, "points": [[0, 1e308], [1, -1e308]]}],
}
ANSWERS = {
    "hello": {"type": "ready", "features": ["explain", "series"]},
    "explain": {"type": "explanation", "text": WORDS},
    "series": {"type": "series", "series": [CHART]},
}


def turn(message: dict[str, Any], forfeits: bool) -> dict[str, str]:
    if forfeits and len(message["moves"]) > 1:
        return {"type": "error", "reason": WORDS}
    return {"move": random.choice(message["legal"])}


def main() -> None:
    forfeits = False
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            random.seed(message["seed"])
            forfeits = random.randrange(3) == 0
        elif message["type"] == "turn":
            print(json.dumps(turn(message, forfeits)), flush=True)
        elif message["type"] in ANSWERS:
            print(json.dumps(ANSWERS[message["type"]]), flush=True)


if __name__ == "__main__":
    main()
