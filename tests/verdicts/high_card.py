"""Each seat gets a card, and stakes 1 or 2. The highest card among the highest stakes takes all.

Alone, a seat wins its stake with a card above 2, and else loses it.
"""

from arena_game import Game, serve


class HighCard(Game):
    name = "high-card"
    hidden = True
    options = {"seats": 3}  # noqa: RUF012

    def configure(self):
        self.seats = self.options["seats"]
        self.bounds = (-2, max(2, 2 * self.seats - 2))

    def start(self):
        self.cards, self.stakes = self.rng.sample(range(6), self.seats), []

    def to_move(self):
        return len(self.stakes) if len(self.stakes) < self.seats else None

    def legal(self, seat):
        return ["1", "2"]

    def play(self, seat, move):
        self.stakes.append(int(move))

    def view(self, seat):
        return {"card": self.cards[seat]}

    def returns(self):
        if self.seats == 1:
            return [self.stakes[0] if self.cards[0] > 2 else -self.stakes[0]]
        winner = max(range(self.seats), key=lambda seat: (self.stakes[seat], self.cards[seat]))
        pot = sum(self.stakes)
        return [pot * (seat == winner) - stake for seat, stake in enumerate(self.stakes)]


serve(HighCard)
