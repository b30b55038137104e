"""Prints the tables of docs/performance.md. Each figure is the median of five tries."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import fastchess
import ours
import peer
import rating
import tuning

TRIES = 5
SIMULATIONS = 1000
SEARCHED_PLIES = 8
# OpenSpiel's games, and how many of each to play.
BRIDGED = {"othello": 1000, "leduc_poker": 12_000, "hearts": 800}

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


def compare(row: str, mine: Rate, peers: dict[str, Rate]) -> None:
    """Prints a row for each peer, or our figure alone if there is none."""
    if not is_wanted(row):
        return
    # In turns, so that a noisy spell of the machine hits all of them.
    tries = [[rate() for rate in (mine, *peers.values())] for _ in range(TRIES)]
    our_rate, *their_rates = (median(rates) for rates in zip(*tries))
    cells = [
        f"{name} | {rate:,.0f} | {our_rate / rate:.2f} |" for name, rate in zip(peers, their_rates)
    ]
    for against in cells or ["| | |"]:
        print(f"| {row} | {our_rate:,.0f} | {against}", flush=True)


def compare_built_in(
    row: str, game: str, mine: Callable[..., float], peers: dict[str, Rate]
) -> None:
    """As `compare`, with ARENA_OTHER as a further peer if it has the game."""
    other = os.environ.get("ARENA_OTHER")
    if other and ours.has_game(other, game):
        peers = {**peers, "The other arena": partial(mine, binary=other)}
    compare(row, mine, peers)


def games_a_second(game: str, games: int, **options: Any) -> float:
    run = ours.run(game, games, **options)
    return run.games / run.seconds


def moves_a_second(game: str, games: int, **options: Any) -> float:
    run = ours.run(game, games, **options)
    return run.moves / run.seconds


def peer_moves(game: str) -> float:
    return peer.random_play(game)[1]


def simulations_a_second(game: str, games: int, **options: Any) -> float:
    params = {"simulations": SIMULATIONS, "solve": False}
    agents = [{"name": name, "plugin": "mcts", "params": params} for name in "ab"]
    run = ours.run(game, games, agents, adjudicate={"max_moves": SEARCHED_PLIES // 2}, **options)
    return run.moves * SIMULATIONS / run.seconds


def moves_after_start_up(game: str, games: int, **options: Any) -> float:
    """Start-up is taken out by subtracting a run of two games."""
    long, short = (ours.run(game, n, **options) for n in (games, 2))
    return (long.moves - short.moves) / (long.seconds - short.seconds)


def piped_moves(command: list[str], isolation: str, game: str, games: int) -> float:
    agents = [{"name": name, "command": command} for name in "ab"]
    return moves_after_start_up(game, games, agents=agents, isolation=isolation)


def against_openspiel() -> None:
    mine = partial(games_a_second, "tictactoe", 2_500_000)
    peers: dict[str, Rate] = {"OpenSpiel": lambda: peer.random_play("tictactoe")[0]}
    compare_built_in("Tic-tac-toe games/s", "tictactoe", mine, peers)
    for row, game, games, their_game in [
        ("Go 9x9", "go", 40_000, "go"),
        ("Xiangqi", "xiangqi", 10_000, "xiangqi"),
        ("Chess", "chess", 10_000, "chess"),
        ("Othello", "othello", 150_000, "othello"),
        ("Quarto", "quarto", 700_000, "tictactoe"),
        ("Durak", "durak", 120_000, "tictactoe"),
    ]:
        against = "OpenSpiel" if their_game == game else "OpenSpiel's tic-tac-toe"
        mine = partial(moves_a_second, game, games)
        compare_built_in(f"{row} moves/s", game, mine, {against: partial(peer_moves, their_game)})
    for row, game, games in [("tic-tac-toe", "tictactoe", 400), ("Go 9x9", "go", 8)]:
        mine = partial(simulations_a_second, game, games)
        theirs = partial(peer.simulations_a_second, game, SIMULATIONS, SEARCHED_PLIES)
        peers = {"OpenSpiel's `MCTSBot`": theirs}
        compare_built_in(f"`mcts` simulations/s, {row}", game, mine, peers)


def against_a_pipe() -> None:
    with tempfile.TemporaryDirectory() as folder:
        engine, pipe = (ours.compiled(source, folder) for source in ("instant.c", "bare_pipe.c"))
        for row, isolation, game, games in [
            ("", "process", "tictactoe", 10_000),
            (", xiangqi", "process", "xiangqi", 300),
            (", sandboxed", "sandbox", "tictactoe", 8_000),
            (", sandboxed xiangqi", "sandbox", "xiangqi", 240),
        ]:
            compare(
                f"Instant engine moves/s{row}",
                partial(piped_moves, [engine], isolation, game, games),
                {"A bare pipe's round trips": lambda: float(subprocess.check_output([pipe]))},
            )


def against_fastchess() -> None:
    program = os.environ.get("FASTCHESS")
    with tempfile.TemporaryDirectory() as folder:
        for row, prepare in [
            ("Instant UCI engine moves/s", fastchess.instant_engine),
            ("Stockfish at one node, moves/s", fastchess.stockfish),
        ]:
            if is_wanted(row) and (match := prepare(folder)):
                theirs: dict[str, Rate] = (
                    {"fastchess": partial(match.theirs, program)} if program else {}
                )
                compare(row, match.ours, theirs)


def in_python() -> None:
    script = [sys.executable, str(Path(__file__).with_name("random_script.py").resolve())]
    moves = partial(piped_moves, script, "process", "tictactoe", 4000)
    compare("Random Python script moves/s", moves, {})
    compare("Python game's random moves/s", partial(moves_after_start_up, "./nim.py", 3000), {})


def positions_a_second(game: str, depth: int) -> float:
    walker = {
        "plugin": str(Path(__file__).with_name("walk.py").resolve()),
        "params": {"depth": depth},
    }
    usage = ours.run(game, 2, [walker, "random"], time="10m").usage
    return usage["positions"] / usage["seconds"]


def search_in_python() -> None:
    for row, game, depth in [
        ("Connect Four", "connect4", 7),
        ("Othello", "othello", 8),
        ("chess", "chess", 4),
    ]:
        theirs: dict[str, Rate] = {
            "OpenSpiel from Python": partial(peer.positions_a_second, game, depth)
        }
        compare(
            f"`turn.state()` positions/s, {row}", partial(positions_a_second, game, depth), theirs
        )


def bridged_moves(name: str, games: int) -> float:
    return moves_after_start_up(f"openspiel:{name}", games)


def against_a_python_loop() -> None:
    for name, games in BRIDGED.items():
        loop: dict[str, Rate] = {"A plain Python loop": partial(peer.python_loop, name)}
        compare(f"Bridged `{name}` moves/s", partial(bridged_moves, name, games), loop)


def scale() -> None:
    print("\n| Run | Time | Largest process |\n|---|--:|--:|")
    crowd = [{"name": f"r{number}", "plugin": "random"} for number in range(100)]

    def played(games: int, agents: list[Any]) -> list[ours.Run]:
        return [ours.run("tictactoe", games, agents) for _ in range(TRIES)]

    for row, measure in [
        ("200 games", partial(played, 200, ours.TWO_RANDOM)),
        ("1,000,000 games", partial(played, 1_000_000, ours.TWO_RANDOM)),
        ("10,000,000 games", partial(played, 10_000_000, ours.TWO_RANDOM)),
        ("100 agents: 4,950 matches of 200 games", partial(played, 200, crowd)),
        ("The report of 1,000 agents", partial(ours.report_of_a_crowd, 1000, TRIES)),
    ]:
        if is_wanted(f"scale {row}"):
            runs = measure()
            seconds = median(run.seconds for run in runs)
            megabytes = median(run.peak_megabytes for run in runs)
            print(f"| {row} | {seconds:.3f} s | {megabytes:.0f} MB |", flush=True)
    if is_wanted(f"scale {(row := '`arena report` on 10,000,000 games')}"):
        print(f"| {row} | {median(ours.report_times(10_000_000, TRIES)):.3f} s | |", flush=True)


def on_request() -> None:
    """These take minutes each, so they run only when they are named."""
    if "rating" in sys.argv:
        print("\n| Players | File | Time | Processor time | Memory |\n|--:|--:|--:|--:|--:|")
        for players in (2, 200):
            print(rating.row(players), flush=True)
    if "figures" in sys.argv:
        program = os.environ.get("FASTCHESS") or sys.exit("Set FASTCHESS to that program's path")
        print("", *fastchess.figures(program), sep="\n", flush=True)
    if "tuning" in sys.argv:
        for table in (tuning.synthetic, tuning.real):
            print("", *table(), sep="\n", flush=True)


def main() -> None:
    print("| Work | Arena | Against | Its figure | Ratio |\n|---|--:|---|--:|--:|")
    with one_core():
        against_openspiel()
        against_a_pipe()
        against_fastchess()
        in_python()
        search_in_python()
        against_a_python_loop()
    two, one = (partial(games_a_second, "durak", 400_000, jobs=jobs) for jobs in (2, 1))
    compare("Durak games/s at `--jobs 2`", two, {"`--jobs 1`": one})
    scale()
    on_request()


if __name__ == "__main__":
    main()
