"""Picks moves by a hash of its seed, its settings and the wins that it has learned of."""

import hashlib
import json
import os
import sys

for line in sys.stdin:
    message = json.loads(line)
    kind, answer = message["type"], None
    if kind == "hello":
        salt = [sys.argv[1:], message["params"], os.environ.get("STYLE")]
        memory = message["state_dir"] and os.path.join(message["state_dir"], "wins")
        wins = 0
        if memory and os.path.exists(memory):
            with open(memory) as file:
                wins = int(file.read())
        answer = {"type": "ready", "features": ["save"]}
    elif kind == "start":
        seed, learn = message["seed"], message["learn"]
    elif kind == "turn":
        facts = json.dumps([salt, seed, wins, message["moves"]], sort_keys=True)
        pick = hashlib.sha256(facts.encode()).digest()[0]
        answer = {"move": message["legal"][pick % len(message["legal"])]}
    elif kind == "end":
        wins += learn and message["result"] == "win"
    elif kind == "save":
        with open(memory, "w") as file:
            file.write(str(wins))
        answer = {"type": "saved"}
    if answer:
        print(json.dumps(answer), flush=True)
