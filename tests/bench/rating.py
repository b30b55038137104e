"""Times `arena rate` on a PGN file like an engine tester's."""

from __future__ import annotations

import itertools
import json
import os
import random
import re
import subprocess
import tempfile
import time
from pathlib import Path

GAMES = 1_000_000
LINES = 500
TAGS = """[Event "Benchmark"]
[Site "?"]
[Date "2026.01.01"]
[Round "{round}"]
[White "engine-{white}"]
[Black "engine-{black}"]
[Result "{result}"]
[SetUp "1"]
[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 {round}"]
[TimeControl "10+0.1"]
[Termination "adjudication"]

"""


def lines_of_play(folder: str) -> list[str]:
    """Random games of up to 120 plies, with an engine's comment after each move."""
    arena = os.environ["ARENA"]
    match = f"match chess random random --games {LINES} --max-moves 60 --seed 1 --out lines"
    for words in (match, "export lines --format pgn"):
        done = subprocess.run(
            [arena, *words.split()], cwd=folder, check=True, capture_output=True, text=True
        )
    texts = [re.sub(r"\{[^}]*\}", "", text) for text in done.stdout.split("\n\n")[1::2]]
    bare = [" ".join(text.split()[:-1]) for text in texts]
    return [re.sub(r"([^.]) ", r"\1 {+0.21/14 0.123s} ", text) for text in bare]


def write(file: Path, players: int, lines: list[str]) -> None:
    """A round robin in pairs. Each has a start of its own, which takes the most memory."""
    rng, matches = random.Random(1), itertools.combinations(range(players), 2)
    with file.open("w") as out:
        for number, two in zip(range(1, GAMES // 2 + 1), itertools.cycle(matches)):
            for white, black in (two, two[::-1]):
                result = rng.choice(["1-0", "1/2-1/2", "0-1"])
                out.write(TAGS.format(round=number, white=white, black=black, result=result))
                out.write(f"{rng.choice(lines)} {result}\n\n")


def row(players: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        file, printed = Path(folder, "games.pgn"), Path(folder, "out")
        write(file, players, lines_of_play(folder))
        with printed.open("w") as out:
            started = time.perf_counter()
            command = [os.environ["ARENA"], "rate", str(file), "--format", "json"]
            process = subprocess.Popen(command, stdout=out)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode or json.loads(printed.read_text())["events"][0]["games"] != GAMES:
            raise RuntimeError("not every game was rated")
        size, busy = file.stat().st_size / 1e9, usage.ru_utime + usage.ru_stime
    memory = usage.ru_maxrss / 1024
    return f"| {players} | {size:.1f} GB | {seconds:.1f} s | {busy:.1f} s | {memory:.0f} MB |"
