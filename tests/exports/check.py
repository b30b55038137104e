"""Reads one tournament's exports with other people's code, and compares them with its JSON Lines."""

import csv
import json
import re
import sys
from pathlib import Path
from typing import Any

import pyffish
from sgfmill import common, sgf, sgf_grammar, sgf_moves  # type: ignore[import-untyped]

Game = dict[str, Any]

TAG = re.compile(r'\[(\w+) "((?:[^"\\\n]|\\["\\])*)"\]')
PGN_RESULTS = {"first": "1-0", "second": "0-1", "draw": "1/2-1/2"}
SGF_WINNERS = {"first": "b", "second": "w", "draw": None}


def check_csv(path: Path, games: list[Game]) -> None:
    with path.open(newline="", encoding="utf-8") as file:
        for row, game in zip(csv.DictReader(file), games, strict=True):
            assert (row["id"], row["outcome"]) == (game["id"], game["outcome"])
            assert row["first"].removeprefix("'") == game["first"]
            assert row["moves"].split() == game["moves"]
            assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in row.values()), row


def check_sgf(record: Any, game: Game) -> None:
    root = record.get_root()
    assert root.get("GN") == game["id"]
    assert (root.get("PB"), root.get("PW")) == (game["first"], game["second"])
    assert record.get_winner() == SGF_WINNERS[game["outcome"]]

    board, plays = sgf_moves.get_setup_and_moves(record)
    assert [common.format_vertex(point).lower() for _, point in plays] == game["moves"]
    assert plays[0][0] == (game["position"][-1:] or "b")
    for colour, point in plays:
        if point is not None:
            board.play(*point, colour)
    if game["ending"] == "rules":
        lead = board.area_score() - record.get_komi()
        count = f"{'B' if lead > 0 else 'W'}+{abs(lead):g}" if lead else "0"
        assert root.get("RE") == count, (game["id"], root.get("RE"), count)
    else:
        assert root.get("RE").endswith("+F")

    nodes = record.get_main_sequence()[1:]
    for explanation in game.get("explanations", []):
        words = explanation["text"].replace("\x1b", " ").split()
        assert nodes[explanation["ply"]].get("C").split() == words


def engine_move(iccs: str) -> str:
    """Fairy-Stockfish counts ranks from 1."""
    return re.sub(r"\d", lambda rank: str(int(rank[0]) + 1), iccs)


def check_pgn(header: str, body: str, game: Game) -> None:
    tags = {}
    for line in header.splitlines():
        tag = TAG.fullmatch(line)
        assert tag, line
        tags[tag[1]] = re.sub(r"\\(.)", r"\1", tag[2])
    assert (tags["GameId"], tags["Red"], tags["Black"]) == (
        game["id"],
        game["first"],
        game["second"],
    )
    assert not re.search(r"^[%\[]", body, re.MULTILINE)

    *words, result = re.sub(r"\{[^}]*\}", " ", body).split()
    assert result == tags["Result"] == PGN_RESULTS[game["outcome"]]
    written = [word for word in words if not word.endswith(".")]
    assert all(re.fullmatch(r"[A-I]\d-[A-I]\d", word) for word in written), written
    moves = [word.lower().replace("-", "") for word in written]
    assert moves == game["moves"]

    fen = start = tags.get("FEN", pyffish.start_fen("xiangqi"))
    _, side, *_, number = start.split()
    assert words[0] == number + ("." if side == "w" else "...")
    for move in map(engine_move, moves):
        assert move in pyffish.legal_moves("xiangqi", fen, []), (game["id"], fen, move)
        fen = pyffish.get_fen("xiangqi", fen, [move])
    if not pyffish.legal_moves("xiangqi", fen, []):
        assert result == {"w": "0-1", "b": "1-0"}[fen.split()[1]]


def main(folder: Path) -> None:
    with (folder / "games.jsonl").open(encoding="utf-8") as file:
        games = [json.loads(line) for line in file]
    check_csv(folder / "games.csv", games)

    go = [game for game in games if game["game"].startswith("go")]
    trees = sgf_grammar.parse_sgf_collection((folder / "games.sgf").read_bytes())
    for tree, game in zip(trees, go, strict=True):
        check_sgf(sgf.Sgf_game.from_coarse_game_tree(tree), game)

    xiangqi = [game for game in games if game["game"] == "xiangqi"]
    parts = (folder / "games.pgn").read_text(encoding="utf-8").strip().split("\n\n")
    for header, body, game in zip(parts[::2], parts[1::2], xiangqi, strict=True):
        check_pgn(header, body, game)

    for kind in (go, xiangqi):
        assert {"rules", "error"} <= {game["ending"] for game in kind}
        assert any(game["position"] for game in kind)
        assert any(game.get("explanations") for game in kind)
    print(f"Read {len(go)} games as SGF, {len(xiangqi)} as PGN and {len(games)} as CSV")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
