"""The repeated prisoner's dilemma: both seats move at once, and each plays for its own points."""

from __future__ import annotations

from typing import Any

from arena_game import Game, serve

MOVES = ["cooperate", "defect"]
# A seat's points, by its own move and the other's.
POINTS = {
    ("cooperate", "cooperate"): 3,
    ("cooperate", "defect"): 0,
    ("defect", "cooperate"): 5,
    ("defect", "defect"): 1,
}


class Dilemma(Game):
    name = "dilemma"
    title = "Prisoner's dilemma"
    about = "Cooperate or defect, round after round, for the most points"
    # `noise` is the chance that a move comes out as the other one.
    options = {"rounds": 20, "noise": 0.0}  # noqa: RUF012

    def configure(self) -> None:
        if not 1 <= self.options["rounds"] <= 1000:
            raise ValueError("`rounds` must be from 1 to 1000")
        if not 0 <= self.options["noise"] <= 1:
            raise ValueError("`noise` must be from 0 to 1")
        self.bounds = (0, 5 * self.options["rounds"])
        self.chance = self.options["noise"] > 0

    def start(self) -> None:
        self.played: list[list[str]] = [[], []]
        self.points = [0, 0]

    def to_move(self) -> list[int] | None:
        return [0, 1] if len(self.played[1]) < self.options["rounds"] else None

    def legal(self, seat: int) -> list[str]:
        return MOVES

    def play(self, seat: int, move: str) -> None:
        if self.rng.random() < self.options["noise"]:
            move = MOVES[1 - MOVES.index(move)]
            self.log_chance(f"seat {seat} slips to {move}")
        self.played[seat].append(move)
        if seat == 1:
            self.points[0] += POINTS[self.played[0][-1], move]
            self.points[1] += POINTS[move, self.played[0][-1]]

    def view(self, seat: int) -> dict[str, Any]:
        return {"mine": self.played[seat], "theirs": self.played[1 - seat], "points": self.points}

    def returns(self) -> list[int]:
        return self.points

    def draw(self, seat: int | None) -> dict[str, Any]:
        """The last twenty rounds."""
        cells = {
            "cooperate": {"text": "C", "color": "white", "fill": "seagreen"},
            "defect": {"text": "D", "color": "white", "fill": "firebrick"},
        }
        first = max(0, len(self.played[0]) - 20)
        rounds = range(first, min(first + 20, self.options["rounds"]))
        return {
            "grid": [
                [cells[own[n]] if n < len(own) else None for n in rounds] for own in self.played
            ],
            "rows": ["first", "second"],
            "columns": [n + 1 for n in rounds],
            "text": f"Points: {self.points[0]} and {self.points[1]}",
        }


serve(Dilemma)
