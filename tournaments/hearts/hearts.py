"""Hearts for four, with the 24 cards from nine to ace.

Seat 0 leads. A seat must follow suit if it can. The highest card of the suit that was led takes
the trick, and its seat leads next. Each heart taken costs a point, and the queen of spades five.
"""

from __future__ import annotations

from typing import Any

from arena_game import Game, serve

RANKS = "9TJQKA"
SUITS = {"c": "♣", "d": "♦", "s": "♠", "h": "♥"}
DECK = [rank + suit for suit in SUITS for rank in RANKS]

# Each card with the seat that played it.
Trick = list[tuple[int, str]]


def cost(card: str) -> int:
    return 5 if card == "Qs" else int(card[1] == "h")


def taker(trick: Trick) -> int:
    return max((RANKS.index(card[0]), seat) for seat, card in trick if card[1] == trick[0][1][1])[1]


def face(card: str) -> dict[str, str]:
    color = "firebrick" if card[1] in "dh" else "black"
    return {"text": card[0] + SUITS[card[1]], "color": color, "fill": "white"}


class Hearts(Game):
    name = "hearts"
    title = "Hearts"
    about = "Avoid the hearts and the queen of spades, in six tricks"
    seats = 4
    seat_names = ("North", "East", "South", "West")
    hidden = True
    bounds = (-11, 0)

    def start(self) -> None:
        deck = self.rng.sample(DECK, len(DECK))
        self.hands = [sorted(deck[seat::4], key=DECK.index) for seat in range(4)]
        self.tricks: list[Trick] = []
        self.trick: Trick = []
        self.points = [0, 0, 0, 0]
        self.turn = 0

    def to_move(self) -> int | None:
        return self.turn if self.hands[self.turn] else None

    def legal(self, seat: int) -> list[str]:
        led = self.trick[0][1][1] if self.trick else None
        return [card for card in self.hands[seat] if card[1] == led] or self.hands[seat]

    def play(self, seat: int, move: str) -> None:
        self.hands[seat].remove(move)
        self.trick.append((seat, move))
        self.turn = (seat + 1) % 4
        if len(self.trick) == 4:
            self.turn = taker(self.trick)
            self.points[self.turn] += sum(cost(card) for _, card in self.trick)
            self.tricks.append(self.trick)
            self.trick = []

    def view(self, seat: int) -> dict[str, Any]:
        public = {"trick": self.trick, "tricks": self.tricks, "points": self.points}
        return {"hand": self.hands[seat], **public}

    def returns(self) -> list[int]:
        return [-points for points in self.points]

    def sample(self, seat: int) -> None:
        """Deals the other hands again, until none has a suit that its seat failed to follow."""
        tricks = [*self.tricks, self.trick]
        voids = {(who, t[0][1][1]) for t in tricks for who, card in t if card[1] != t[0][1][1]}
        holders = [other for other in range(4) if other != seat for _ in self.hands[other]]
        cards = sorted(card for other in set(holders) for card in self.hands[other])
        self.rng.shuffle(cards)
        while any((who, card[1]) in voids for who, card in zip(holders, cards)):
            self.rng.shuffle(cards)
        for other in set(holders):
            dealt = [card for who, card in zip(holders, cards) if who == other]
            self.hands[other] = sorted(dealt, key=DECK.index)

    def draw(self, seat: int | None) -> dict[str, Any]:
        """A row for each seat: its hand, and its card in the latest trick."""
        back = {"text": "?", "color": "white", "fill": "steelblue"}
        latest = dict(self.trick or (self.tricks[-1] if self.tricks else []))
        grid = []
        for who, hand in enumerate(self.hands):
            cards = [face(card) if seat in (None, who) else back for card in hand]
            played = face(latest[who]) if who in latest else None
            grid.append([*cards, *[None] * (7 - len(hand)), played])
        costs = ", ".join(f"{name} {cost}" for name, cost in zip(self.seat_names, self.points))
        columns = ["hand", *[""] * 6, "trick"]
        return {
            "grid": grid,
            "rows": self.seat_names,
            "columns": columns,
            "text": f"Taken: {costs}",
        }


serve(Hearts)
