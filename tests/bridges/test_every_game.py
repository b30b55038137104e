"""Every game finishes an event, and its stored games replay in its own package."""

import importlib
import json
import os

import numpy as np
import pyspiel
import pytest

GAMES = int(os.environ.get("BRIDGE_GAMES", "2"))
REFUSED = ("crossword", "mfg_")
PLAYABLE = [
    kind.short_name
    for kind in pyspiel.registered_games()
    if (kind.default_loadable or kind.short_name == "coop_to_1p")
    and not kind.short_name.startswith((*REFUSED, "python_", "chat_"))
]
VARIANTS = [
    "kuhn_poker(players=3)",
    "go(board_size=5,komi=0.5)",
    "snake(players=4)",
    "turn_based_simultaneous_game(game=goofspiel(num_cards=4,imp_info=True))",
    "python_kuhn_poker",
    "python_dynamic_routing",
    "python_iterated_prisoners_dilemma",
]
CLASSICS = [
    *("chess_v6", "connect_four_v3", "go_v6", "hanabi_v5", "leduc_holdem_v4", "rps_v2"),
    *("texas_holdem_no_limit_v6", "texas_holdem_v4", "tictactoe_v3"),
]


def replayed(name, stored):
    if name.startswith("python_"):
        importlib.import_module("open_spiel.python.games")
    game = pyspiel.load_game(name)
    if "rng_seed" in game.get_type().parameter_specification:
        game = pyspiel.load_game(name, {"rng_seed": int(stored["position"]) % 2**31})
    state, actions = game.new_initial_state(), list(map(int, stored["moves"]))
    while not state.is_terminal():
        left = actions[len(state.history()) :]
        if state.is_simultaneous_node():
            state.apply_actions_with_legality_checks(left[: game.num_players()])
        else:
            state.apply_action_with_legality_check(left[0])
    assert state.history() == actions
    return state


@pytest.mark.parametrize("name", PLAYABLE + VARIANTS)
def test_an_openspiel_game_replays_to_the_same_returns(arena, name):
    # Its solver takes seconds a game.
    games = 2 if name.startswith("bridge") else GAMES
    arena.run(f"openspiel:{name}", games=games, time={"move": "10s", "startup": "5min"})
    assert "No positions are shown" not in (arena.folder / "results/t/report.html").read_text()
    stored = arena.games()
    assert len(stored) >= games
    for game in stored:
        assert game["returns"] == pytest.approx(replayed(name, game).returns())


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("name", CLASSICS)
def test_a_classic_replays_to_the_same_returns(arena, name):
    arena.run(f"pettingzoo:pettingzoo.classic.{name}", games=GAMES)
    assert "No positions are shown" not in (arena.folder / "results/t/report.html").read_text()
    stored = arena.games()
    assert len(stored) >= GAMES
    for game in stored:
        env = importlib.import_module(f"pettingzoo.classic.{name}").env()
        env.reset(seed=int(game["position"]) % 2**31)
        returns, moves = dict.fromkeys(env.possible_agents, 0), list(map(int, game["moves"]))
        for agent in env.agent_iter():
            _, reward, terminated, truncated, _ = env.last(observe=False)
            returns[agent] += reward
            env.step(None if terminated or truncated else moves.pop(0))
        assert (moves, game["returns"]) == ([], list(returns.values()))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize(
    ("name", "boldest", "seats"),
    [
        ("leduc_holdem_v4", [1, 0], 2),
        *(("texas_holdem_v4", [1, 0], seats) for seats in (2, 3)),
        *(("texas_holdem_no_limit_v6", [4, 1], seats) for seats in (2, 3)),
    ],
)
def test_the_boldest_poker_stays_within_its_bounds_and_reaches_them(name, boldest, seats):
    from arena_bridge.classics import classic_of
    from arena_bridge.environments import TurnBased

    options = {"num_players": seats} if seats != 2 else {}
    make, returns = importlib.import_module(f"pettingzoo.classic.{name}").env, []
    for seed in range(20):
        game = TurnBased(make(**options), seed)
        while game.to_move:
            legal = game.legal(game.to_move[0])
            game.step([next(action for action in [*boldest, 3] if action in legal)])
        returns += game.returns
    bounds = classic_of(game.env).bounds(game.env.unwrapped)
    assert (np.min(returns), np.max(returns)) == bounds


def test_the_list_has_the_games_that_play(arena):
    listed = [
        game["name"] for game in json.loads(arena("list", "--format", "json").stdout)["games"]
    ]
    assert len(PLAYABLE) == 109
    assert [name for name in listed if ":" in name] == [
        *(f"openspiel:{name}" for name in PLAYABLE),
        *(f"pettingzoo:pettingzoo.classic.{name}" for name in CLASSICS),
    ]
    assert "kuhn_poker" in arena("list").stdout


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("openspiel:mfg_garnet", "mean-field"),
        ("openspiel:crossword", "no action numbers"),
        ("openspiel:add_noise(game=kuhn_poker(),epsilon=1,seed=1)", "no game could be repeated"),
        ("openspiel:kuhn_pokr", "Did you mean `kuhn_poker`?"),
        ("openspiel:kuhn_poker(player=3)", "Did you mean `players`?"),
        ("openspiel:kuhn_poker(players=many)", "must be a whole number"),
        ("openspiel:kuhn_poker(players=1)", "OpenSpiel cannot load it"),
        ("openspiel:misere", "It needs some of game"),
        ("openspiel:tarok(rng_seed=3)", "the arena sets `rng_seed`"),
        ("pettingzoo:pettingzoo.classic.chess_v5", "Did you mean `pettingzoo.classic.chess_v6`?"),
        ("pettingzoo:chess_v6", "Did you mean `pettingzoo.classic.chess_v6`?"),
        ("pettingzoo:pettingzoo.atari.pong_v3", "pip install 'pettingzoo[atari]'"),
        ("pettingzoo:pettingzoo.classic.rps_v2(rounds=3)", "refuses its options"),
        ("pettingzoo:json", "neither `env()` nor `parallel_env()`"),
        ("pettingzoo:race(continuous=true)", "only discrete"),
    ],
)
def test_the_rest_is_refused_with_the_reason(arena, game, words):
    assert words in arena.refusal(game)
