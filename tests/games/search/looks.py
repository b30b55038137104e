"""An agent that plays the move with the best result in one sample of the game."""

from arena_agent import run


def choose(turn):
    return max(turn.legal, key=lambda move: turn.simulate([move], playouts=4).score(turn.seat))


run(choose)
