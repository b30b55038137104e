"""A script of protocol 1 that is asked again, tells its usage and asks for words."""

import json
import sys


def say(**message):
    print(json.dumps(message), flush=True)


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        say(type="ready")
    elif message["type"] == "turn":
        say(type="describe")
        words = json.loads(sys.stdin.readline())
        assert words["type"] == "description" and words["rules"] and words["position"]
        rejected = message.get("rejected", [])
        assert all(answer["move"] in answer["reason"] for answer in rejected)
        wrong = ["pass", *message["moves"][:1]]
        assert [answer["move"] for answer in rejected] == wrong[: len(rejected)]
        say(type="usage", usage={"calls": 1})
        move = [*wrong, message["legal"][0]][len(rejected)]
        say(move=move, usage={"cost": 0.1, "tokens": {"in": 7}, "model": "none"})
