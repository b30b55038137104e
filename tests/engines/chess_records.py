"""Replays a tournament's PGN in python-chess, and compares it with its JSON Lines."""

import json
import re
import sys
from pathlib import Path
from typing import Any

import chess
import chess.pgn

RESULTS = {"first": "1-0", "second": "0-1", "draw": "1/2-1/2"}
SEARCH = re.compile(r"(([+-]M\d+|[+-]?\d+\.\d\d)/\d+ )?[\d.]+s(,|$)")


def result(board: chess.Board) -> str:
    """The arena draws at once where a player could claim on the board as it stands."""
    if not board.is_game_over() and (board.is_repetition() or board.is_fifty_moves()):
        return "1/2-1/2"
    return board.result()


def check(record: chess.pgn.Game, text: str, game: dict[str, Any]) -> None:
    assert not record.errors and record.headers["GameId"] == game["id"], record.errors
    written = [word for word in re.sub(r"\{[^}]*\}", "", text).split() if not word.endswith(".")]
    searched = {search["ply"] for search in game.get("searches", [])}
    board = record.board()
    for ply, (node, move) in enumerate(zip(record.mainline(), game["moves"], strict=True)):
        assert result(board) == "*", game["id"]
        assert (board.uci(node.move), board.san(node.move)) == (move, written[ply]), game["id"]
        assert (node.comments == ["book"]) == (ply < game["opening_plies"]), node.comments
        if ply in searched:
            (comment,) = node.comments
            assert SEARCH.match(" ".join(comment.split())), comment
        board.push(node.move)
    assert record.headers["Result"] == RESULTS[game["outcome"]]
    assert result(board) == (record.headers["Result"] if game["ending"] == "rules" else "*")


def main(pgn: Path, jsonl: Path) -> None:
    games = [json.loads(line) for line in jsonl.read_text().splitlines()]
    with pgn.open() as file:
        for text, game in zip(pgn.read_text().strip().split("\n\n")[1::2], games, strict=True):
            record = chess.pgn.read_game(file)
            assert record
            check(record, text, game)
    print(f"python-chess agrees with {len(games)} games")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
