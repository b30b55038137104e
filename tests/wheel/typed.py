"""Passes `mypy --strict` only if the installed packages are typed."""

import arena_agent
import arena_game

import arena


class Nim(arena_game.Game):
    name = "nim"


def best(results: arena.Results) -> int:
    return len(results.standings)


def first(turn: arena_agent.Turn) -> str:
    return turn.state().legal()[0]


def wrong() -> None:
    arena.run(1)  # type: ignore[arg-type]
