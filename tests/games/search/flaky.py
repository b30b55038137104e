"""A game of six moves that goes wrong only in copies."""

import os

from arena_game import Game, serve


class Flaky(Game):
    options = {"by": "raising"}  # noqa: RUF012

    def start(self):
        self.moves, self.is_copy = 0, False

    def copy(self):
        twin = super().copy()
        twin.is_copy = True
        return twin

    def to_move(self):
        return self.moves % 2 if self.moves < 6 else None

    def legal(self, seat):
        differs = self.is_copy and self.moves > 1 and self.options["by"] == "differing"
        return ["x", "y"] if differs else ["a", "b"]

    def play(self, seat, move):
        self.moves += 1
        if self.is_copy and self.moves > 3 and self.options["by"] == "raising":
            raise RuntimeError("a broken copy")
        if self.is_copy and self.moves > 3 and self.options["by"] == "leaving":
            os._exit(3)

    def view(self, seat):
        return self.moves

    def returns(self):
        return [0, 0]


serve(Flaky)
