"""Seats bid numbers and gain them if the die is no lower. Its options make it any kind of game."""

import os
import time

from arena_game import Game, serve

# The arena's first look at the game takes fewer games than this.
FAULTY_GAME = 60


class Bids(Game):
    name = "bids"
    options = {  # noqa: RUF012
        "seats": 3,
        "rounds": 2,
        "moves": 6,
        "at_once": False,
        "hidden": False,
        "dice": True,
        "padding": 0,
        "sleep_ms": 0,
    }
    started = 0

    def configure(self):
        self.seats, self.hidden = self.options["seats"], self.options["hidden"]
        self.bounds = (0, 6 * self.options["rounds"])

    def start(self):
        Bids.started += 1
        self.gains, self.played = [0] * self.seats, 0

    def fault(self):
        return os.environ.get("FAULT") if Bids.started > FAULTY_GAME and self.played else None

    def to_move(self):
        if self.played == self.seats * self.options["rounds"]:
            return None
        return list(range(self.seats)) if self.options["at_once"] else self.played % self.seats

    def legal(self, seat):
        return [] if self.fault() == "no-moves" else range(1, self.options["moves"] + 1)

    def play(self, seat, move):
        time.sleep(1000 if self.fault() == "hang" else self.options["sleep_ms"] / 1000)
        if self.fault() == "crash":
            os.abort()
        if self.fault() == "raise":
            raise KeyError("spoon")
        die = self.rng.randint(1, 6) if self.options["dice"] else 1 + self.played % 6
        self.gains[seat] += move if move <= die else 0
        self.played += 1

    def view(self, seat):
        gains = [self.gains[seat]] if self.hidden else self.gains
        return {"gains": gains, "padding": "x" * self.options["padding"]}

    def returns(self):
        return [99] * self.seats if self.fault() == "bounds" else self.gains


serve(Bids)
