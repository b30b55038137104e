"""Roll on or hold: a 1 loses what this turn has won. A seat moves many times running."""

from arena_game import Game, serve


class Pig(Game):
    options = {"goal": 15}  # noqa: RUF012

    def start(self):
        self.banked, self.stake, self.turn = [0, 0], 0, 0

    def to_move(self):
        return self.turn if max(self.banked) < self.options["goal"] else None

    def legal(self, seat):
        return ["roll", "hold"] if self.stake else ["roll"]

    def play(self, seat, move):
        if move == "roll" and (die := self.rng.randint(1, 6)) > 1:
            self.stake += die
            return
        self.banked[seat] += self.stake if move == "hold" else 0
        self.stake, self.turn = 0, 1 - seat

    def view(self, seat):
        return {"banked": self.banked, "stake": self.stake}

    def returns(self):
        return [1, -1] if self.banked[0] > self.banked[1] else [-1, 1]


serve(Pig)
