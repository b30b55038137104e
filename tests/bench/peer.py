"""Times OpenSpiel. Only its games are timed: loading it and the game is left out."""

from __future__ import annotations

import random
import time
from typing import Any

import pyspiel

SECONDS = 0.7
GAMES = {
    "tictactoe": "tic_tac_toe",
    "go": "go(board_size=9,komi=7.5)",
    "xiangqi": "xiangqi",
    "chess": "chess",
    "connect4": "connect_four",
    "othello": "othello",
}


def random_play(name: str) -> tuple[float, float]:
    """Games and moves a second of `evaluate_bots` with two uniform random bots."""
    game = pyspiel.load_game(GAMES[name])
    bots = [pyspiel.make_uniform_random_bot(seat, seat + 1) for seat in (0, 1)]
    games, deadline = 0, time.perf_counter() + SECONDS
    while time.perf_counter() < deadline:
        for seed in range(games, games + 50):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
        games += 50
    rate = games / (time.perf_counter() - deadline + SECONDS)
    return rate, rate * mean_length(game, bots, min(games, 2000))


def python_loop(name: str) -> float:
    """The players' moves a second in a plain loop of random play, with chance by its weights."""
    game, moves, started = pyspiel.load_game(name), 0, time.perf_counter()
    while time.perf_counter() < started + SECONDS:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(random.choices(*zip(*state.chance_outcomes()))[0])
            else:
                state.apply_action(random.choice(state.legal_actions()))
                moves += 1
    return moves / (time.perf_counter() - started)


def positions_a_second(name: str, depth: int) -> float:
    """The walk of `walk.py`."""

    def walk(state: Any, depth: int) -> int:
        if depth == 0 or state.is_terminal():
            return 1
        return 1 + sum(walk(state.child(move), depth - 1) for move in state.legal_actions())

    game, started = pyspiel.load_game(GAMES[name]), time.perf_counter()
    return walk(game.new_initial_state(), depth) / (time.perf_counter() - started)


def mean_length(game: Any, bots: list[Any], games: int) -> float:
    """Counted apart, so that counting costs the peer no time."""
    moves = 0
    for seed in range(games):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        moves += state.move_number()
    return moves / games


def simulations_a_second(name: str, simulations: int, plies: int) -> float:
    """`MCTSBot` with one rollout a simulation and no solver, over the first plies of its games."""
    game = pyspiel.load_game(GAMES[name])
    rollouts = pyspiel.RandomRolloutEvaluator(1, 1)
    bot = pyspiel.MCTSBot(game, rollouts, 2**0.5, simulations, 1000, False, 1, False)
    searches, started = 0, time.perf_counter()
    while time.perf_counter() < started + SECONDS:
        state = game.new_initial_state()
        while state.move_number() < plies and not state.is_terminal():
            state.apply_action(bot.step(state))
            searches += 1
    return searches * simulations / (time.perf_counter() - started)
