"""One simultaneous move each, by default of rock-paper-scissors. The table holds seat 0's returns."""

from arena_game import Game, serve


class Matrix(Game):
    bounds = (-10, 10)
    options = {"table": [[0, -1, 1], [1, 0, -1], [-1, 1, 0]]}  # noqa: RUF012

    def start(self):
        self.moves = []

    def to_move(self):
        return None if self.moves else [0, 1]

    def legal(self, seat):
        return range(len(self.options["table"]))

    def play(self, seat, move):
        self.moves.append(move)

    def view(self, seat):
        return self.moves

    def returns(self):
        value = self.options["table"][self.moves[0]][self.moves[1]]
        return [value, -value]


serve(Matrix)
