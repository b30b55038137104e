"""Prints the tables of docs/performance.md. Each figure is the best of three tries."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import ours
import peer

TRIES = 3
SIMULATIONS = 1000
SEARCHED_PLIES = 8

Rate = Callable[[], float]


@contextmanager
def one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def is_wanted(row: str) -> bool:
    return len(sys.argv) == 1 or any(word.lower() in row.lower() for word in sys.argv[1:])


def compare(row: str, mine: Rate, against: str, theirs: Rate, target: float) -> None:
    if is_wanted(row):
        # In turns, so that a noisy spell of the machine hits both.
        tries = [(mine(), theirs()) for _ in range(TRIES)]
        our_rate, their_rate = (max(rates) for rates in zip(*tries))
        figures = f"{our_rate:,.0f} | {against} | {their_rate:,.0f} | {our_rate / their_rate:.2f}"
        print(f"| {row} | {figures} | {target:.2g} |", flush=True)


def games_a_second(game: str, games: int, jobs: int = 1) -> float:
    run = ours.run(game, games, jobs=jobs)
    return run.games / run.seconds


def moves_a_second(game: str, games: int) -> float:
    run = ours.run(game, games)
    return run.moves / run.seconds


def peer_moves(game: str) -> float:
    return peer.random_play(game)[1]


def simulations_a_second(game: str, games: int) -> float:
    params = {"simulations": SIMULATIONS, "solve": False}
    agents = [{"name": name, "plugin": "mcts", "params": params} for name in "ab"]
    run = ours.run(game, games, agents, adjudicate={"max_moves": SEARCHED_PLIES // 2})
    return run.moves * SIMULATIONS / run.seconds


def piped_moves(command: list[str], isolation: str, game: str, games: int) -> float:
    """Start-up is taken out by subtracting a run of two games."""
    agents = [{"name": name, "command": command} for name in "ab"]
    long, short = (ours.run(game, n, agents, isolation=isolation) for n in (games, 2))
    return (long.moves - short.moves) / (long.seconds - short.seconds)


def against_openspiel() -> None:
    our_games, their_games = (
        partial(games_a_second, "tictactoe", 5_000_000),
        lambda: peer.random_play("tictactoe")[0],
    )
    compare("Tic-tac-toe games/s", our_games, "OpenSpiel", their_games, 8)
    for row, game, games, their_game, target in [
        ("Go 9x9", "go", 80_000, "go", 4),
        ("Xiangqi", "xiangqi", 20_000, "xiangqi", 20),
        ("Quarto", "quarto", 1_500_000, "tictactoe", 4),
        ("Durak", "durak", 300_000, "tictactoe", 4),
    ]:
        against = "OpenSpiel" if their_game == game else "OpenSpiel's tic-tac-toe"
        mine = partial(moves_a_second, game, games)
        compare(f"{row} moves/s", mine, against, partial(peer_moves, their_game), target)
    for row, game, games, target in [("tic-tac-toe", "tictactoe", 800, 2), ("Go 9x9", "go", 16, 4)]:
        mine = partial(simulations_a_second, game, games)
        theirs = partial(peer.simulations_a_second, game, SIMULATIONS, SEARCHED_PLIES)
        compare(f"`mcts` simulations/s, {row}", mine, "OpenSpiel's `MCTSBot`", theirs, target)


def against_a_pipe() -> None:
    with tempfile.TemporaryDirectory() as folder:
        engine, pipe = (ours.compiled(source, folder) for source in ("instant.c", "bare_pipe.c"))
        for row, isolation, game, games, target in [
            ("", "process", "tictactoe", 20_000, 1 / 3),
            (", xiangqi", "process", "xiangqi", 600, 1 / 3),
            (", sandboxed", "sandbox", "tictactoe", 20_000, 1 / 5),
            (", sandboxed xiangqi", "sandbox", "xiangqi", 600, 1 / 5),
        ]:
            compare(
                f"Instant engine moves/s{row}",
                partial(piped_moves, [engine], isolation, game, games),
                "A bare pipe's round trips",
                lambda: float(subprocess.check_output([pipe])),
                target,
            )
    script = [sys.executable, str(Path(__file__).with_name("random_script.py").resolve())]
    moves = partial(piped_moves, script, "process", "tictactoe", 5000)
    compare("Random Python script moves/s", moves, "A fixed aim", lambda: 20_000, 1)


def scale() -> None:
    print("\n| Run | Time | Largest process |\n|---|--:|--:|")
    crowd = [{"name": f"r{number}", "plugin": "random"} for number in range(100)]
    for row, games, agents in [
        ("200 games", 200, ours.TWO_RANDOM),
        ("1,000,000 games", 1_000_000, ours.TWO_RANDOM),
        ("10,000,000 games", 10_000_000, ours.TWO_RANDOM),
        ("100 agents: 4,950 matches of 200 games", 200, crowd),
    ]:
        if is_wanted(f"scale {row}"):
            runs = [ours.run("tictactoe", games, agents) for _ in range(TRIES)]
            best = min(runs, key=lambda run: run.seconds)
            print(f"| {row} | {best.seconds:.3f} s | {best.peak_megabytes:.0f} MB |", flush=True)


def main() -> None:
    print("| Work | Arena | Against | Its figure | Ratio | Aim |\n|---|--:|---|--:|--:|--:|")
    with one_core():
        against_openspiel()
        against_a_pipe()
    two, one = (partial(games_a_second, "durak", 1_000_000, jobs) for jobs in (2, 1))
    compare("Durak games/s at `--jobs 2`", two, "`--jobs 1`", one, 1.8)
    scale()


if __name__ == "__main__":
    main()
