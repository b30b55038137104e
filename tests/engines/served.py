"""Has python-chess drive `arena engine` through a match's games, and compares the moves."""

import json
import subprocess
import sys
from pathlib import Path

import chess
import chess.engine

CLOCK = chess.engine.Limit(white_clock=600, black_clock=600, white_inc=10, black_inc=10)


def replay(arena: str, name: str) -> None:
    agents = ["random", {"plugin": "minimax", "params": {"depth": 2}}]
    event = {"game": name, "seed": 5, "games_per_match": 4, "agents": agents}
    Path("direct.yaml").write_text(json.dumps(event))
    subprocess.run([arena, "run", "direct.yaml"], check=True, capture_output=True)
    games = subprocess.check_output([arena, "export", "results/direct"]).splitlines()
    command = [arena, "engine", "minimax", "--game=chess", "--param=depth=2", "--seed=5"]
    moves = 0
    with chess.engine.SimpleEngine.popen_uci(command) as engine:
        for game in map(json.loads, games):
            board = chess.Board(game["position"] or chess.STARTING_FEN, chess960="960" in name)
            for move in game["moves"]:
                if game["first" if board.turn else "second"] == "minimax":
                    answer = engine.play(board, CLOCK, game=game["id"]).move
                    assert answer and board.uci(answer) == move, (game["id"], board.fen())
                    moves += 1
                board.push_uci(move)
        mate = engine.analyse(chess.Board("7k/8/6K1/8/8/8/8/R7 w"), chess.engine.Limit(time=10))
        assert mate["score"].white() == chess.engine.Mate(1), mate
    assert moves > 20
    print(f"{name}: {moves} moves through `arena engine` are those that it plays directly")


if __name__ == "__main__":
    for variant in ("chess", "chess:chess960=true"):
        replay(sys.argv[1], variant)
