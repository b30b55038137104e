"""What PettingZoo's classic environments don't say of themselves."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Rows = list[list[str]]


@dataclass(frozen=True)
class Classic:
    hidden: bool = True
    slow: bool = False
    # Each takes the unwrapped environment.
    bounds: Callable[[Any], tuple[float, float]] | None = None
    draw: Callable[[Any], Rows] | None = None
    move_name: Callable[[Any, int], str] | None = None


def classic_of(env: Any) -> Classic:
    package, _, module = type(env.unwrapped).__module__.rpartition(".")
    return (
        _CLASSICS.get(module, Classic()) if package.startswith("pettingzoo.classic") else Classic()
    )


def is_hidden(module: str) -> bool:
    return _CLASSICS.get(module.rpartition(".")[2].rpartition("_v")[0], Classic()).hidden


def _stakes(most: float) -> Callable[[Any], tuple[float, float]]:
    return lambda env: (-most, most * (env.num_players - 1))


def _named(*names: str) -> Callable[[Any, int], str]:
    return lambda _, action: names[action]


def _rows(cells: Any, width: int, marks: str) -> Rows:
    texts = [marks[cell].strip() for cell in cells]
    return [texts[start : start + width] for start in range(0, len(texts), width)]


def _chess_board(env: Any) -> Rows:
    pieces = str.maketrans("KQRBNPkqrbnp", "♔♕♖♗♘♙♚♛♜♝♞♟", ".")
    return [row.translate(pieces).split(" ") for row in str(env.board).splitlines()]


def _chess_move(env: Any, action: int) -> str:
    from pettingzoo.classic.chess.chess_utils import action_to_move

    return str(env.board.san(action_to_move(env.board, action, int(not env.board.turn))))


_LIMIT_BETS = _named("call", "raise", "fold", "check")
_CLASSICS = {
    "chess": Classic(False, slow=True, draw=_chess_board, move_name=_chess_move),
    "connect_four": Classic(False, draw=lambda env: _rows(env.board, 7, " XO")),
    "go": Classic(False, slow=True, draw=lambda env: _rows(env._go.board.flat, env._N, " ●○")),
    "tictactoe": Classic(False, draw=lambda env: _rows(env.board.squares, 3, " XO")),
    "rps": Classic(
        False,
        bounds=lambda env: (-env.max_cycles, env.max_cycles),
        move_name=lambda env, action: env._moves[action].lower(),
    ),
    "hanabi": Classic(bounds=lambda env: (0, env._config["colors"] * env._config["ranks"])),
    # The most that a seat can put in: in big blinds with a limit, and else in chips.
    "leduc_holdem": Classic(bounds=_stakes(7), move_name=_LIMIT_BETS),
    "texas_holdem": Classic(bounds=_stakes(25), move_name=_LIMIT_BETS),
    "texas_holdem_no_limit": Classic(
        bounds=_stakes(100),
        move_name=_named("fold", "check or call", "raise half pot", "raise pot", "all in"),
    ),
}
