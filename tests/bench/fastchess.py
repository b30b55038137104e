"""The same match of UCI engines, in the arena and in fastchess."""

from __future__ import annotations

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ours


@dataclass(frozen=True)
class Match:
    """Both sides take start-up out by subtracting a run of two games."""

    command: list[str]
    games: int
    book: str | None = None
    plies: int | None = None
    """Of every game, if that is known. fastchess is then spared writing its games down."""

    def ours(self) -> float:
        engine = {"protocol": "uci", "command": self.command, "limits": {"nodes": 1}}
        agents = [{"name": name, **engine} for name in "ab"]
        book = {"file": self.book, "order": "sequential"} if self.book else "none"
        long, short = (ours.run("chess", n, agents, openings=book) for n in (self.games, 2))
        return (long.moves - short.moves) / (long.seconds - short.seconds)

    def theirs(self, program: str) -> float:
        long, short = (self.run(program, games) for games in (self.games, 2))
        return (long[0] - short[0]) / (long[1] - short[1])

    def run(self, program: str, games: int) -> tuple[int, float]:
        command = [program, "-engine", "name=a", "-engine", "name=b", "-each", "nodes=1"]
        command += [f"cmd={self.command[0]}", "-rounds", str(games // 2), "-concurrency", "1"]
        if self.command[1:]:
            command.insert(command.index("-each") + 1, f"args={' '.join(self.command[1:])}")
        if self.book:
            command += ["-openings", f"file={self.book}", "format=epd"]
        if not self.plies:
            command += ["-pgnout", "file=games.pgn"]
        with tempfile.TemporaryDirectory() as folder:
            with Path(folder, "out").open("w") as out:
                started = time.perf_counter()
                subprocess.run(command, cwd=folder, stdout=out, check=True)
                seconds = time.perf_counter() - started
            said = Path(folder, "out").read_text()
            if self.plies:
                if said.count(" mates}") != games:
                    raise RuntimeError(f"fastchess did not play each game to its mate: {said}")
                return games * self.plies, seconds
            counts = re.findall(r'\[PlyCount "(\d+)"\]', Path(folder, "games.pgn").read_text())
        return sum(map(int, counts)), seconds


def random_games(folder: str, games: int) -> list[dict[str, Any]]:
    event = {"game": "chess", "seed": 1, "games_per_match": games, "agents": ours.TWO_RANDOM}
    Path(folder, "random.yaml").write_text(json.dumps(event))
    for words in (["run", "random.yaml"], ["export", "results/random"]):
        done = subprocess.run(
            [os.environ["ARENA"], *words], cwd=folder, check=True, capture_output=True
        )
    return [json.loads(line) for line in done.stdout.splitlines()]


def instant_engine(folder: str) -> Match:
    """It repeats the first random game that is mated at an engine game's usual length."""
    moves = next(
        game["moves"]
        for game in random_games(folder, 2000)
        if game["winner"] and 100 <= len(game["moves"]) <= 160 and max(map(len, game["moves"])) == 4
    )
    return Match([ours.compiled("instant_uci.c", folder), *moves], 600, plies=len(moves))


def find_stockfish() -> str | None:
    program = shutil.which("stockfish", path=f"{os.environ['PATH']}:/usr/games")
    if not program:
        print("skipped: Stockfish is not installed", file=sys.stderr)
    return program


def pawn_book(folder: str) -> str:
    """The 64 positions in which one pawn of each side has made a step."""
    steps = [(f"{n}P{7 - n}", "P" * n + "1" + "P" * (7 - n)) for n in range(8)]
    boards = [
        f"rnbqkbnr/{rest.lower()}/{pawn.lower()}/8/8/{own_pawn}/{own_rest}/RNBQKBNR"
        for pawn, rest in steps
        for own_pawn, own_rest in steps
    ]
    book = Path(folder, "book.epd")
    book.write_text("".join(f"{board.replace('0', '')} w KQkq - 0 2\n" for board in boards))
    return str(book)


def stockfish(folder: str) -> Match | None:
    program = find_stockfish()
    return Match([program], 128, pawn_book(folder)) if program else None


def figures(program: str) -> Iterator[str]:
    """One SPRT as fastchess reports it, as we rate its PGN, and as we play it ourselves."""
    if not (engine := find_stockfish()):
        return
    yield "| Figures from | Elo | nElo | LOS | Pairs | LLR |\n|---|--:|--:|--:|---|--:|"
    with tempfile.TemporaryDirectory() as folder:

        def output(binary: str, line: str) -> str:
            words = [binary, *line.split()]
            done = subprocess.run(words, cwd=folder, check=True, capture_output=True, text=True)
            return done.stdout

        book = Path(pawn_book(folder)).name
        said = output(
            program,
            f"-engine name=a nodes=300 -engine name=b nodes=200 -each cmd={engine} -rounds 64 "
            f"-openings file={book} format=epd -sprt elo0=0 elo1=5 alpha=0.05 beta=0.05 "
            "-pgnout file=games.pgn",
        )
        labels = [
            r"\nElo: (.*?),",
            r"nElo: (\S+)",
            r"LOS: (\S+)",
            r"\(0-2\): (.*?])",
            r"LLR: (\S+)",
        ]
        cells = [re.findall(label, said)[-1].replace("+/-", "±") for label in labels]
        yield f"| fastchess | {' | '.join(cells)} |"
        match = f"match chess {engine} {engine} --protocol uci --nodes 300,200 --games 128"
        for line in ("rate games.pgn", f"{match} --openings {book}"):
            report = json.loads(output(os.environ["ARENA"], f"{line} --sprt 0,5 --format json"))
            it = report["events"][0]["matches"][0]
            yield (
                f"| `arena {line.split()[0]}` | {it['elo']:.2f} ± {it['elo_error']:.2f} | "
                f"{it['nelo']:.2f} | {100 * it['los']:.2f} | {it['pairs']} | {it['sprt']['llr']:.2f} |"
            )
