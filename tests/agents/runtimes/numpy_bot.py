"""Plays at random with numpy, and refuses to start if it can read the file named `secret`."""

import json
import sys
import tempfile

import numpy

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        with tempfile.TemporaryFile() as scratch:
            numpy.save(scratch, numpy.linalg.inv(numpy.eye(200)))
        try:
            with open(message["params"]["secret"]):
                sys.exit("the secret is readable")
        except PermissionError:
            print(json.dumps({"type": "ready"}), flush=True)
    elif message["type"] == "start":
        generator = numpy.random.default_rng(message["seed"])
    elif message["type"] == "turn":
        print(json.dumps({"move": str(generator.choice(message["legal"]))}), flush=True)
