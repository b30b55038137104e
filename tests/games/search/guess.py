"""Seat 1 wins by naming a number from 0 to 9: a die that is rolled later, a card that was dealt face
down, or seat 0's simultaneous move. Only foresight wins more than one game in ten, unless the card
lies face up."""

from arena_game import Game, serve


class Guess(Game):
    options = {"secret": "die"}  # noqa: RUF012

    def configure(self):
        self.hidden = self.options["secret"] == "card"

    def start(self):
        self.secret = self.rng.randrange(10) if self.options["secret"] in ("card", "up") else None
        self.moves = []

    def to_move(self):
        if self.options["secret"] == "move":
            return None if self.moves else [0, 1]
        return len(self.moves) if len(self.moves) < 2 else None

    def legal(self, seat):
        return range(10)

    def play(self, seat, move):
        self.moves.append(move)
        if seat == 1 and self.secret is None:
            is_die = self.options["secret"] == "die"
            self.secret = self.rng.randrange(10) if is_die else self.moves[0]

    def view(self, seat):
        return {"secret": self.secret if seat == 0 or not self.hidden else None}

    def sample(self, seat):
        if seat == 1:
            self.secret = self.rng.randrange(10)

    def returns(self):
        return [-1, 1] if self.moves[1] == self.secret else [1, -1]


serve(Guess)
