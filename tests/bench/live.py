"""What the live page costs a run, and how long its requests take: python3 live.py ARENA."""

import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from pathlib import Path

ROUNDS = 5
SECONDS = 20
FIELD = "[random, {name: other, plugin: random}]"
LEAGUE = json.dumps([{"name": f"agent-{n}", "plugin": "random"} for n in range(40)])
STORES = {
    "2 agents": f"{{game: tictactoe, seed: 1, games_per_match: 10000000, agents: {FIELD}}}",
    "40 agents": f"{{game: tictactoe, seed: 1, games_per_match: 12822, agents: {LEAGUE}}}",
}
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def get(address: str) -> tuple[float, bytes]:
    """The milliseconds that a request takes, and its answer."""
    began = time.perf_counter()
    with OPENER.open(address) as answer:
        body = answer.read()
    return 1000 * (time.perf_counter() - began), body


def server_seconds(pid: int) -> float:
    """The processor time of the server that a run has started, if any."""
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        with contextlib.suppress(FileNotFoundError):
            if b"--for-run" in Path(f"/proc/{child}/cmdline").read_bytes():
                times = Path(f"/proc/{child}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
                return sum(map(int, times)) / os.sysconf("SC_CLK_TCK")
    return 0


def play(arena: str, file: Path, is_watched: bool) -> tuple[int, float]:
    """The games of a run that is stopped after `SECONDS`, and the server's share of a core."""
    words = [arena, "run", file, "--out", file.with_suffix(""), "--fresh", "--format", "json"]
    words += ["--watch"] * is_watched
    run = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    has_ended = threading.Event()

    def watch() -> None:
        address = run.stderr.readline().split()[-1]
        while not has_ended.wait(1):
            get(address)

    watcher = threading.Thread(target=watch if is_watched else None)
    watcher.start()
    time.sleep(SECONDS)
    has_ended.set()
    share = server_seconds(run.pid) / SECONDS
    run.terminate()
    watcher.join()
    return json.loads(run.communicate()[0])["games_played_now"], share


def cost_of_watching(arena: str, folder: Path) -> None:
    for name, agents in [("2 agents", FIELD), ("40 agents", LEAGUE)]:
        file = folder / "watched.yaml"
        file.write_text(f"{{game: connect4, games_per_match: 1000000000, agents: {agents}}}")
        rounds = [[play(arena, file, it) for it in (False, True)] for _ in range(ROUNDS)]
        speeds = sorted(watched[0] / plain[0] for plain, watched in rounds)
        share = statistics.median(watched[1] for _, watched in rounds)
        print(
            f"Watching {name}: {statistics.median(speeds):.1%} of the speed "
            f"({speeds[0]:.1%} to {speeds[-1]:.1%}). The server took {share:.1%} of a core"
        )


def requests(arena: str, folder: Path) -> None:
    for name, yaml in STORES.items():
        file, out = folder / "stored.yaml", folder / "stored"
        file.write_text(yaml)
        subprocess.run(
            [arena, "run", file, "--out", out, "--fresh"], capture_output=True, check=True
        )
        words = [arena, "serve", out, "--port", "0"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(words, text=True, **pipes) as server:
            address = server.stdout.readline().strip()
            print(f"{name}: the first page, {get(address)[0]:.0f} ms")
            first = json.loads(get(address + "games")[1])["games"][0]
            agent, key = first["names"][0], first["match"]
            for path in [
                "",
                f"part?id=agent-1-{agent}",
                "part?id=match-1-1",
                f"game?id={key}-12000",
                f"games?agent={agent}&result=loss&first=9000",
                # No game fits, and nothing but reading them all shows that.
                "games?result=forfeit,forfeit",
            ]:
                print(f"  /{path}: at most {max(get(address + path)[0] for _ in range(20)):.0f} ms")
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for measure in (requests, cost_of_watching):
            if measure.__name__ in sys.argv[2:] or not sys.argv[2:]:
                measure(sys.argv[1], Path(scratch))
