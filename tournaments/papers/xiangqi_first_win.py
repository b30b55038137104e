"""Sums up a run of xiangqi-database.yaml: python3 xiangqi_first_win.py RESULTS-FOLDER

It reads the learners' logs, which give each game's result and the database's size after it.
"""

from __future__ import annotations

import math
import re
import statistics
import sys
from pathlib import Path
from typing import NamedTuple

POLICIES = ("key-move", "all", "none")
LINE = re.compile(r"game (\d+): (loss|draw|win), (\d+) stored")


class Game(NamedTuple):
    result: str
    stored: int


def read_openings(results: Path, policy: str) -> list[list[Game]]:
    """The games of each opening. A learner counts from 1 again when it is reset."""
    log = results / "logs" / f"{policy}.log"
    if not log.is_file():
        sys.exit(f"there is no {log}: name the results folder of xiangqi-database.yaml")
    openings: list[list[Game]] = []
    for number, result, stored in LINE.findall(log.read_text()):
        if number == "1":
            openings.append([])
        if not openings or int(number) != len(openings[-1]) + 1:
            sys.exit(f"{log} is from a run that was broken off: run it again with --fresh")
        openings[-1].append(Game(result, int(stored)))
    return openings


def first_win(games: list[Game]) -> int | None:
    """The number of the first game that was won, from 1."""
    return next((number for number, game in enumerate(games, 1) if game.result == "win"), None)


def mean(values: list[int]) -> str:
    """The mean with its 95% interval, by the normal approximation."""
    if len(values) < 2:
        return "-"
    margin = 1.96 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.mean(values):.1f} ± {margin:.1f}"


def row(policy: str, lost: list[list[Game]]) -> str:
    wins = [(number, games) for games in lost if (number := first_win(games))]
    numbers = [number for number, _ in wins]
    cells = [
        f"`{policy}`",
        len(lost),
        numbers.count(2),
        len(wins),
        sum(games[-1].result == "draw" for games in lost),
        mean(numbers),
        mean([games[number - 1].stored for number, games in wins]),
    ]
    return "| " + " | ".join(map(str, cells)) + " |"


def sign_test(one: list[list[Game]], other: list[list[Game]]) -> str:
    """Compares the policies opening by opening. Never winning is later than any win."""
    pairs = [(first_win(a) or math.inf, first_win(b) or math.inf) for a, b in zip(one, other)]
    sooner, later = sum(a < b for a, b in pairs), sum(a > b for a, b in pairs)
    tail = sum(math.comb(sooner + later, k) for k in range(min(sooner, later) + 1))
    p = min(1, 2 * tail / 2 ** (sooner + later))
    return f"sooner in {sooner} openings and later in {later} (sign test, p = {p:.2g})"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    played = {policy: read_openings(Path(sys.argv[1]), policy) for policy in POLICIES}
    lost = {
        policy: [games for games in openings if games[0].result == "loss"]
        for policy, openings in played.items()
    }
    firsts = [games[0].result for games in played["none"]]
    print(f"Of {len(firsts)} first games, {firsts.count('win')} were won.\n")
    print("| `store` | Openings first lost | Won in game 2 | Won at all | Ended in draws", end="")
    print(" | Game of the first win | Positions stored by then |")
    print("|---" * 7 + "|")
    for policy in POLICIES:
        print(row(policy, lost[policy]))
    for other in POLICIES[1:]:
        print(f"\nkey-move wins, against {other}: {sign_test(lost['key-move'], lost[other])}")


if __name__ == "__main__":
    main()
