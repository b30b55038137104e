"""Plays Hearts by two rules: stay just under the trick, and throw away the most dangerous card."""

from arena_agent import Turn, run


def height(card: str) -> int:
    return "9TJQKA".index(card[0])


def choose(turn: Turn) -> str:
    trick = [card for _, card in turn.view["trick"]]
    if not trick:
        return min(turn.legal, key=height)
    suit = trick[0][1]
    if turn.legal[0][1] != suit:
        return max(turn.legal, key=lambda card: (card == "Qs", height(card), card[1] == "h"))
    top = max(height(card) for card in trick if card[1] == suit)
    under = [card for card in turn.legal if height(card) < top]
    if under:
        return max(under, key=lambda card: (card == "Qs", height(card)))
    return min(turn.legal, key=lambda card: (card == "Qs", height(card)))


run(choose, game="hearts")
