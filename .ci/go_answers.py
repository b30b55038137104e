"""Scores `solve --format json` lines against a table of right first moves.

Usage: go_answers.py INDEX.tsv LEAST_SHARE < LINES
"""

import csv
import json
import sys
from collections import Counter
from pathlib import Path


def gtp_point(sgf_point: str, size: int) -> str:
    column, row = (ord(letter) - ord("a") for letter in sgf_point)
    return f"{'abcdefghjklmnopqrst'[column]}{size - row}"


def right_moves(index: Path) -> dict[str, set[str]]:
    with index.open() as table:
        return {
            Path(row["file"]).name: {
                gtp_point(point, int(row["size"])) for point in row["right_first_moves"].split()
            }
            for row in csv.DictReader(table, delimiter="\t")
        }


def main() -> None:
    right, least = right_moves(Path(sys.argv[1])), float(sys.argv[2])
    counts: Counter[str] = Counter()
    for line in map(json.loads, sys.stdin):
        if line["move"] is None:
            counts["no move"] += 1
        elif line["move"] in right[Path(line["file"]).name]:
            counts["right"] += 1
        else:
            counts["another move"] += 1
    print(f"Problems: {counts.total()}, {dict(counts)}")
    if not counts or counts["right"] < least * counts.total():
        sys.exit(f"fewer than {least:.0%} are right")


if __name__ == "__main__":
    main()
