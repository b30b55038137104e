"""A script of the four messages. It makes its `bid`, or a random one, and with `log` prints all."""

import json
import random
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        params = message["params"]
        print(json.dumps({"type": "ready"}), flush=True)
    if params.get("log"):
        print(line, end="", file=sys.stderr, flush=True)
    if message["type"] == "start":
        random.seed(message["seed"])
    if message["type"] == "turn":
        if params.get("bid") == "exit":
            sys.exit(3)
        print(
            json.dumps({"move": params.get("bid") or random.choice(message["legal"])}), flush=True
        )
