"""Well-known strategies for the prisoner's dilemma. The setting `strategy` picks one."""

from __future__ import annotations

from collections.abc import Callable

from arena_agent import Agent, Setup, Turn, run

# Whether to defect, given its own moves so far and the other's.
STRATEGIES: dict[str, Callable[[list[str], list[str]], bool]] = {
    "always-cooperate": lambda mine, theirs: False,
    "always-defect": lambda mine, theirs: True,
    "tit-for-tat": lambda mine, theirs: theirs[-1:] == ["defect"],
    "grudger": lambda mine, theirs: "defect" in theirs,
    "win-stay-lose-shift": lambda mine, theirs: mine[-1:] != theirs[-1:],
}


class Strategy(Agent):
    def __init__(self, setup: Setup) -> None:
        if setup.params["strategy"] not in STRATEGIES:
            raise ValueError(f"`strategy` must be one of {', '.join(STRATEGIES)}")
        self.defects = STRATEGIES[setup.params["strategy"]]

    def choose(self, turn: Turn) -> str:
        return "defect" if self.defects(turn.view["mine"], turn.view["theirs"]) else "cooperate"


run(Strategy, game="dilemma", settings={"strategy": "tit-for-tat"})
