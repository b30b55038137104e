"""Works out a report of many seats again from the exported games. The ratings are choix's."""

import json
import math
import sys
from collections import defaultdict
from itertools import permutations
from pathlib import Path

import choix
import numpy as np

RANDOM = np.random.default_rng(1)


def check_ratings(event, games):
    names = [row["agent"] for row in event["standings"]]
    points = np.zeros((len(names), len(names)))
    for game in games:
        for (one, ours), (other, theirs) in permutations(zip(game["agents"], game["returns"]), 2):
            points[names.index(one), names.index(other)] += (np.sign(ours - theirs) + 1) / 2
    strengths = choix.ilsr_pairwise_dense(points, tol=1e-12, max_iter=1000)
    elo = (strengths - strengths[names.index("random")]) * 400 / math.log(10)
    assert np.ptp(elo) > 20, "the agents are too alike to show anything"
    np.testing.assert_allclose([row["elo"] for row in event["standings"]], elo, atol=1e-4)


def scored(event, game, agent):
    returns = np.array(game["returns"])
    own = returns[game["agents"].index(agent)]
    if event["score"] == "returns":
        return own
    return (np.sign(own - returns).sum() / (len(returns) - 1) + 1) / 2


def gaffke(leads, widest):
    """The two-sided p of a mean of 0, by drawing the weights."""
    leads = np.append(leads * np.sign(leads.mean()), -widest)
    return min(1, 2 * np.mean(RANDOM.exponential(size=(40_000, len(leads))) @ leads <= 0))


def check_match(event, games, row):
    shared = [game for game in games if {row["a"], row["b"]} <= set(game["agents"])]
    assert row["games"] == len(shared)
    for side in "ab":
        returns = [game["returns"][game["agents"].index(row[side])] for game in shared]
        assert math.isclose(row[f"mean_{side}"], np.mean(returns), abs_tol=1e-9)
    trials = defaultdict(float)
    for game in shared:
        trial = game["id"].split("-")[0], (game["number"] - 1) // event["seats"]
        lead = scored(event, game, row["a"]) - scored(event, game, row["b"])
        trials[trial] += lead / event["seats"]
    leads = np.array(list(trials.values()))
    assert math.isclose(row["lead"], leads.mean(), abs_tol=1e-9)
    if event["score"] == "returns":
        p = gaffke(leads, widest=6)
        assert abs(row["p"] - p) < 0.002 + 0.15 * p, (row["p"], p)


def main(folder):
    report = json.loads((folder / "report.json").read_text())
    exported = [json.loads(line) for line in (folder / "games.jsonl").read_text().splitlines()]
    for event in report["events"]:
        games = [game for game in exported if game["event"] == event["name"]]
        check_ratings(event, games)
        for row in event["matches"]:
            check_match(event, games, row)
        print(f"{event['name']}: the ratings and {len(event['matches'])} matches agree")


main(Path(sys.argv[1]))
