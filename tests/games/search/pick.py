"""Each seat picks some numbers in turn, and its return is their sum."""

from arena_game import Game, serve


class Pick(Game):
    options = {"seats": 1, "numbers": 5, "rounds": 3}  # noqa: RUF012

    def configure(self):
        self.seats = self.options["seats"]
        self.bounds = (0, self.options["numbers"] * self.options["rounds"])
        self.numbers = [str(number) for number in range(self.options["numbers"])]

    def start(self):
        self.picked = []

    def to_move(self):
        is_over = len(self.picked) == self.seats * self.options["rounds"]
        return None if is_over else len(self.picked) % self.seats

    def legal(self, seat):
        return self.numbers

    def play(self, seat, move):
        self.picked.append(int(move))

    def view(self, seat):
        return self.picked

    def returns(self):
        return [sum(self.picked[seat :: self.seats]) for seat in range(self.seats)]


serve(Pick)
