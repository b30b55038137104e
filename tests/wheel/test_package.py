"""The installed `arena` package, as a user calls it."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import numpy

import arena

SMALL = {"game": "tictactoe", "agents": ["random", "minimax"], "games_per_match": 20}
PAYER = """import pandas, arena_agent
def choose(turn):
    turn.usage["cost"] = 1
    return turn.legal[0]
arena_agent.run(choose)"""


class Package(unittest.TestCase):
    def setUp(self):
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        stack.callback(os.chdir, os.getcwd())
        os.chdir(folder)
        warnings.filterwarnings("ignore", ".*can never give a verdict")

    def test_a_dict_is_played_resumed_and_loaded(self):
        seen = []
        results = arena.run(SMALL, seed=-1, progress=seen.append)
        self.assertEqual(results.path, Path("results/tictactoe").absolute())
        self.assertEqual([row["agent"] for row in results.standings], ["minimax", "random"])
        self.assertEqual([(it.played, it.total) for it in (seen[0], seen[-1])], [(0, 20), (20, 20)])
        self.assertEqual(arena.run(SMALL).report["games_played_now"], 0)
        loaded = arena.load(results.path / "results.sqlite")
        self.assertEqual((loaded.matches, loaded.games()), (results.matches, results.games()))
        wins = loaded.games(agent="minimax", result="win")
        self.assertEqual(len(wins), results.standings[0]["wins"])
        self.assertEqual(loaded.frame("games").shape[0], 20)
        self.assertIn("minimax", str(loaded))
        self.assertEqual(arena.run(SMALL, fresh=True).report["games_played_now"], 20)
        with self.assertRaisesRegex(arena.ArenaError, "another tournament"):
            results.games()

    def test_a_file_is_played_with_its_curves(self):
        learner = "{plugin: tictactoe-td, train: {games: 100, checkpoints: 2}}"
        Path("-t.yaml").write_text(f"game: tictactoe\nagents: [random, {learner}]")
        results = arena.run(Path("-t.yaml"))
        self.assertEqual(results.path.name, "-t")
        self.assertEqual(results.frame("curves")["trained_games"].max(), 100)

    def test_values_arrive_as_they_are(self):
        name = 'yes: "#1" <b>象棋</b> 🎲'
        varied = {"plugin": "minimax", "vary": {"depth": numpy.arange(1, 3)}}
        agents = [{"name": name, "plugin": "random"}, varied]
        results = arena.run({**SMALL, "agents": agents, "alpha": 1e-5, "name": "../x"})
        self.assertEqual((results.path.name, results.report["events"][0]["alpha"]), ("x", 1e-5))
        self.assertEqual(len(results.games(agent=name)), 40)
        self.assertEqual(sorted(results.frame()["params.depth"].dropna()), [1, 2])

    def test_errors_are_exceptions(self):
        for call, words in [
            (lambda: arena.run({**SMALL, "agent": 1}), "^unknown key `agent`. Did you mean"),
            (lambda: arena.run({**SMALL, "agents": [print]}), "An agent is a file"),
            (lambda: arena.run(SMALL, jobs=0), "--jobs"),
            (lambda: arena.run("none.yaml"), "no such file"),
            (lambda: arena.load("none"), "holds no results"),
            (lambda: arena.run(SMALL).games(agent="minimx"), "Did you mean `minimax`"),
            (lambda: arena.run(SMALL).frame("standing"), "There are standings"),
        ]:
            self.assertRaisesRegex(arena.BadInput, words, call)
        with self.assertRaisesRegex(arena.RequirementUnmet, '^"random > minimax" is not') as raised:
            arena.run(SMALL, require="random > minimax")
        self.assertEqual(len(raised.exception.results.standings), 2)

    def test_agents_have_this_environment_and_a_cap_keeps_the_results(self):
        Path("payer.py").write_text(PAYER)
        payer = {"plugin": Path("payer.py"), "max_usage": {"cost": 6, "coins": 1}}
        with (
            self.assertWarnsRegex(arena.ArenaWarning, "no `coins`") as warned,
            self.assertRaisesRegex(arena.RunFailed, "^`payer` has reached") as raised,
        ):
            arena.run({**SMALL, "agents": [payer, "random"]})
        self.assertEqual(warned.filename, __file__)
        self.assertGreaterEqual(raised.exception.results.frame()["usage.cost"].max(), 6)

    def test_ctrl_c_keeps_the_games_and_frees_the_folder(self):
        endless = {**SMALL, "agents": ["random", "mcts"], "games_per_match": 10**9}

        def press(progress):
            if progress.played:
                signal.raise_signal(signal.SIGINT)

        self.addCleanup(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        self.assertRaises(KeyboardInterrupt, arena.run, endless, progress=press)
        self.assertGreater(arena.load("results/tictactoe").standings[0]["games"], 0)
        self.assertEqual(arena.run({**endless, "games_per_match": 2}).matches[0]["games"], 2)

    def test_the_module_is_the_program(self):
        said = subprocess.check_output([sys.executable, "-m", "arena", "rules", "go"], text=True)
        self.assertIn("Legal moves", said)
