"""Logs each message as it came, and with each turn what the simulator says of the other seat."""

import json
import random
import sys

form, log = sys.argv[1], open(sys.argv[2], "ab", buffering=0)  # noqa: SIM115


def say(**message):
    print(json.dumps(message), flush=True)


for line in sys.stdin.buffer:
    message = json.loads(line)
    if message["type"] == "hello":
        say(type="ready", view=None if form == "usual" else form)
        continue
    if message["type"] == "start":
        random.seed(message["seed"])
    if message["type"] == "turn":
        say(type="simulate", seed=5, view=1 - message["seat"], playouts=3)
        line = line.rstrip() + sys.stdin.buffer.readline()
    log.write(line)
    if message["type"] == "turn":
        say(move=random.choice(message["legal"][:2]))
