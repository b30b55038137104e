"""Stakes 2 on the cards that are its first argument. With a card of the second, it forfeits."""

import sys

from arena_agent import Agent, run


class Staker(Agent):
    def choose(self, turn):
        card = str(turn.view["card"])
        return "3" if card in "".join(sys.argv[2:]) else "2" if card in sys.argv[1] else "1"

    def save(self, state_dir):
        (state_dir / "nothing").touch()


run(Staker)
