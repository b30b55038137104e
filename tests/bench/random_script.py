"""The quickest agent that the Python helper allows."""

import random

from arena_agent import run

run(lambda turn: random.choice(turn.legal))
