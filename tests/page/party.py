"""A card game of every kind: the highest card of a round wins it. Its options choose the kind."""

from __future__ import annotations

from typing import Any

from arena_game import Game, serve

# It tries to break out of a page, a terminal and a spreadsheet.
WORDS = "=1+1</script><img src=x onerror=console.error(1)>\x1b[2J\u202e"
ACTIVE_SVG = (
    '<svg width="200" height="100" onload="console.error(1)"><script>console.error(2)</script>'
    '<image href="fetched.png" width="9" height="9"/><a href="javascript:console.error(3)">'
    '<rect width="200" height="100" fill="tan"/></a><text x="9" y="50">{}</text></svg>'
)


class Party(Game):
    title = "Party"
    about = "The highest card wins the round"
    options = {  # noqa: RUF012
        "seats": 4,
        "rounds": 3,
        "hidden": False,
        "at_once": False,
        "picture": "none",
        "mischief": False,
    }

    def configure(self) -> None:
        self.seats, self.hidden = self.options["seats"], self.options["hidden"]
        self.bounds = (0, self.options["rounds"])
        if self.options["mischief"]:
            self.title, self.seat_names = WORDS, [f"{WORDS}{seat}" for seat in range(self.seats)]

    def start(self) -> None:
        deck = self.rng.sample(range(100, 1000), self.seats * self.options["rounds"])
        self.hands = [sorted(deck[seat :: self.seats]) for seat in range(self.seats)]
        self.table: list[int] = []
        self.won = [0] * self.seats
        for card in deck:
            self.log_chance(f"deal{card}")

    def to_move(self) -> int | list[int] | None:
        if not self.hands[-1]:
            return None
        return list(range(self.seats)) if self.options["at_once"] else len(self.table)

    def legal(self, seat: int) -> list[str]:
        prefix = "=A1 <b>" if self.options["mischief"] else "c"
        return [f"{prefix}{card}" for card in self.hands[seat]]

    def play(self, seat: int, move: str) -> None:
        self.hands[seat].remove(int(move[-3:]))
        self.table.append(int(move[-3:]))
        if len(self.table) == self.seats:
            self.won[self.table.index(max(self.table))] += 1
            self.table = []
            self.log_chance(f"die{self.rng.randint(1, 6)}")

    def view(self, seat: int) -> dict[str, Any]:
        return {"hands": self.seen(seat), "on_table": len(self.table), "won": self.won}

    def returns(self) -> list[int]:
        return self.won

    def move_name(self, seat: int, move: str) -> str:
        return WORDS if self.options["mischief"] else f"Card {move[-3:]}"

    def seen(self, seat: int | None) -> list[list[str]]:
        hides = self.hidden and seat is not None
        return [
            ["???" if hides and owner != seat else str(card) for card in hand]
            for owner, hand in enumerate(self.hands)
        ]

    def draw(self, seat: int | None) -> Any:
        hands, kind = self.seen(seat), self.options["picture"]
        text = "\n".join(f"{' '.join(hand):12} won {won}" for hand, won in zip(hands, self.won))
        if self.options["mischief"]:
            cell = {"text": WORDS, "color": "url(fetched.png)", "fill": WORDS, "shape": WORDS}
            text = f"{WORDS * 20}\n{text}"
            return {
                "grid": {"grid": [[cell, *hand] for hand in hands], "rows": [WORDS], "text": text},
                "svg": {"svg": ACTIVE_SVG.format(hands), "text": text},
                "broken": {"svg": f"<svg>{WORDS}", "text": text},
            }[kind]
        cards = [[{"text": card, "shape": "square", "color": "ivory"} for card in h] for h in hands]
        shapes = "".join(
            f'<circle cx="{30 + 50 * x}" cy="{30 + 50 * y}" r="22" fill="gold"/>'
            f'<text x="{30 + 50 * x}" y="{35 + 50 * y}" text-anchor="middle">{card}</text>'
            for y, hand in enumerate(hands)
            for x, card in enumerate(hand)
        )
        return {
            "none": {},
            "text": text,
            "grid": {"grid": cards, "rows": range(self.seats), "text": f"Won: {self.won}"},
            "svg": f'<svg viewBox="0 0 260 {10 + 50 * self.seats}">{shapes}</svg>',
            "huge": "\n".join(f"{hands}{line}" * 20 for line in range(999)),
        }[kind]


serve(Party)
