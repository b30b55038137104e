"""A game on version 1 of the helper that uses all of it.

Each seat has a secret number. Both guess the other's at once, and a card from a deck says what a
right guess is worth.
"""

from arena_game import Game, serve


class Guess(Game):
    name = "guess"
    title = "Guess"
    about = "Guess the other's number"
    seat_names = ("left", "right")
    hidden = True
    chance = simultaneous = copyable = True
    options = {"rounds": 2}  # noqa: RUF012

    def configure(self):
        self.bounds = (0, 4 * self.options["rounds"])

    def start(self):
        self.secrets = [int(3 * self.rng.random()) for _ in range(2)]
        self.deck, self.shown, self.points = [1, 2, 3, 4], [], [0, 0]
        self.reseed()

    def to_move(self):
        return [0, 1] if len(self.shown) < self.options["rounds"] else None

    def legal(self, seat):
        return [("is", number) for number in range(3)]

    def play(self, seat, move):
        self.points[seat] += self.deck[-1] * (move[1] == self.secrets[1 - seat])
        if seat == 1:
            self.shown.append(self.deck.pop())
            self.log_chance(f"worth {self.shown[-1]}")

    def view(self, seat):
        return {"secret": self.secrets[seat], "shown": self.shown}

    def returns(self):
        return self.points

    def reseed(self):
        self.deck.sort(key=lambda _: self.rng.random())

    def sample(self, seat):
        self.secrets[1 - seat] = int(3 * self.rng.random())
        self.points = [0, 0]

    def key(self):
        return self.secrets, self.shown, self.points

    def copy(self):
        return super().copy()

    def move_name(self, seat, move):
        return f"guesses {move[1]}"

    def draw(self, seat):
        return [[secret if seat in (None, own) else "?" for own, secret in enumerate(self.secrets)]]


serve(Guess)
