"""Plays its lowest card at Hearts."""

from arena_agent import Turn, run


def choose(turn: Turn) -> str:
    return min(turn.legal, key=lambda card: "9TJQKA".index(card[0]))


run(choose, game="hearts")
