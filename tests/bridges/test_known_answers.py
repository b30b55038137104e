"""The whole arena against figures that come from elsewhere."""

import json
import math
import os
import shutil
from collections import Counter
from statistics import fmean, stdev

import pyspiel
import pytest
from scipy.stats import binomtest, chi2_contingency, chisquare

SEEDS = int(os.environ.get("BRIDGE_SEEDS", "20"))
# Each test fails by chance for one seed in a thousand.
ALPHA, Z = 0.001, 3.29


def test_an_equilibrium_loses_an_eighteenth_from_the_first_seat(arena):
    agents = [{"name": name, "plugin": "cfr.py", "params": {"iterations": 1000}} for name in "ab"]
    arena.run("openspiel:kuhn_poker", agents, 24_000, paired=False, score="rank")
    firsts = [game["returns"][0] for game in arena.games()]
    mean, margin = fmean(firsts), Z * stdev(firsts) / math.sqrt(len(firsts))
    print(f"The first seat earns {mean:.4f} ± {margin:.4f}, and -1/18 is {-1 / 18:.4f}")
    assert abs(mean + 1 / 18) < margin < 1 / 18


def test_the_exact_value_against_uniform_play_lies_in_the_interval(arena):
    game = pyspiel.load_game("kuhn_poker")
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(1000):
        solver.evaluate_and_update_policy()
    policy, uniform = solver.tabular_average_policy(), pyspiel.UniformRandomPolicy(game)
    exact = fmean(
        pyspiel.expected_returns(game.new_initial_state(), policies, -1, True)[seat]
        for seat, policies in enumerate([[policy, uniform], [uniform, policy]])
    )
    (arena.folder / "table.json").write_text(json.dumps(policy.policy_table()))
    covered = 0
    for seed in range(SEEDS):
        event = arena.run("openspiel:kuhn_poker", ["table.py", "random"], 1000, seed=seed)
        [row] = [row for row in event["standings"] if row["agent"] == "table"]
        assert row["return_high"] - row["return_low"] < 0.25
        covered += row["return_low"] <= exact <= row["return_high"]
        shutil.rmtree(arena.folder / "results")
    print(f"The exact value, {exact:.4f}, lies in the interval for {covered} of {SEEDS} seeds")
    assert binomtest(covered, SEEDS, 0.95, "less").pvalue > ALPHA


@pytest.mark.parametrize(
    ("theirs", "ours"), [("tic_tac_toe", "tictactoe"), ("connect_four", "connect4")]
)
def test_random_play_has_the_same_odds_as_in_our_game(arena, theirs, ours):
    counts = []
    for game, games in [(f"openspiel:{theirs}", 4000), (ours, 20_000)]:
        arena.run(game, games=games, paired=False)
        outcomes = Counter(game["outcome"] for game in arena.games())
        counts.append([outcomes[outcome] for outcome in ("first", "second", "draw")])
    print(f"First, second and drawn: {counts[0]} at {theirs}, {counts[1]} at {ours}")
    assert chi2_contingency(counts).pvalue > ALPHA
    if ours == "tictactoe":
        exact = [4000 * share / 1260 for share in (737, 363, 160)]
        assert chisquare(counts[0], exact).pvalue > ALPHA
