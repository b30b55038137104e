"""Prints pyffish's ruling on each `FEN|MOVES` line of standard input."""

import sys

import pyffish  # type: ignore[import-not-found, import-untyped, unused-ignore]


def ruling(fen: str, moves: list[str]) -> str:
    """The outcome after `moves`, whose ranks count from 0 where pyffish's count from 1."""
    theirs = [f"{m[0]}{int(m[1]) + 1}{m[2]}{int(m[3]) + 1}" for m in moves]
    ended, value = pyffish.is_optional_game_end("xiangqi", fen, theirs)
    if not ended:
        return "none"
    if value == 0:
        return "draw"
    red_to_move = (fen.split()[1] == "w") == (len(moves) % 2 == 0)
    return "first" if red_to_move == (value > 0) else "second"


for line in sys.stdin.read().splitlines():
    position, played = line.split("|")
    print(ruling(position, played.split()))
