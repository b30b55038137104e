"""Users' own games and agents."""

import json
import shutil
import sys

import pytest

MCTS = {"plugin": "mcts", "params": {"simulations": 30}}
ISMCTS = "ismcts.py"


def leader(event):
    [match] = event["matches"]
    assert match["p_adjusted"] < 0.05, match
    return event["standings"][0]["agent"]


def test_the_leduc_recipe_ranks_its_agents_and_draws_them(arena):
    file = arena.folder / "leduc.yaml"
    file.write_text(file.read_text().replace("games_per_match: 1000", "games_per_match: 200"))
    [event] = json.loads(arena("run", "leduc.yaml", "--seed", "1", "--format", "json").stdout)[
        "events"
    ]
    assert [row["forfeits"] for row in event["standings"]] == [0] * 5
    assert event["standings"][-1]["agent"] == "random"
    assert "<svg" in (arena.folder / "results/leduc/report.html").read_text()


def test_the_function_example_beats_random(arena):
    [event] = json.loads(arena("run", "zoo.yaml", "--seed", "1", "--format", "json").stdout)[
        "events"
    ]
    assert leader(event) == "stacker"


@pytest.mark.parametrize(
    ("game", "games"),
    [
        ("openspiel:tic_tac_toe", 30),
        ("openspiel:pig(winscore=12)", 40),
    ],
)
def test_mcts_beats_random(arena, game, games):
    assert leader(arena.run(game, [MCTS, "random"], games)) == "mcts"


@pytest.mark.parametrize(
    "game",
    [
        "openspiel:hearts",
        "openspiel:euchre",
        "openspiel:goofspiel(num_cards=5)",
        "pettingzoo:pettingzoo.classic.tictactoe_v3",
        "pettingzoo:pettingzoo.classic.rps_v2(max_cycles=3)",
    ],
)
def test_mcts_plays_each_kind_of_game(arena, game):
    arena.run(game, [{"plugin": "mcts", "params": {"simulations": 5}}, "random"])


@pytest.mark.parametrize(
    "name",
    [
        "backgammon",
        "leduc_poker",
        "phantom_ttt",
        "goofspiel(num_cards=4,imp_info=true)",
        "snake(players=4)",
    ],
)
def test_each_adapter_plays_each_kind_of_game(arena, name):
    kinds = ["native_bot", "listening_bot", "policy", "function"]
    agents = [{"name": kind, "command": ["python3", "adapted.py", kind]} for kind in kinds]
    assert (
        len(
            arena.run(
                f"openspiel:{name}",
                agents,
                schedule="gauntlet" if "snake" not in name else "round-robin",
            )["standings"]
        )
        == 4
    )


def test_a_tabular_policy_needs_no_simulator(arena):
    cfr = {"plugin": "cfr.py", "params": {"iterations": 5}}
    assert leader(arena.run("openspiel:liars_dice(dice_sides=3)", [cfr, "random"], 400)) == "cfr"


def test_a_bot_that_searches_a_secret_game_is_told_why_it_cannot(arena):
    native = {"name": "native", "command": ["python3", "adapted.py", "native_search"]}
    assert "can't be searched" in arena.refusal("openspiel:phantom_ttt", [native, "random"])
    arena.write("openspiel:phantom_ttt", [ISMCTS, "random"])
    assert "can't be searched" in arena("run", "t.yaml").stderr


@pytest.mark.parametrize("agent", [ISMCTS, "cfr.py"])
def test_the_examples_pass_the_check_of_agents(arena, agent):
    arena("check", agent, "--game", "openspiel:kuhn_poker")


def test_adapters_play_in_the_sandbox(arena):
    agents = [ISMCTS, {"plugin": "cfr.py", "params": {"iterations": 5}}]
    arena.run("openspiel:kuhn_poker", agents, isolation="sandbox", python=sys.executable)


@pytest.mark.parametrize(
    ("game", "file"),
    [
        ("openspiel:high_card", "registered.py"),
        ("openspiel:high_card(import=registered)", "cards.py"),
        ("pettingzoo:race(length=4)", "race.py"),
        ("pettingzoo:./race.py", "cards.py"),
    ],
)
def test_an_own_game_is_played_again_when_its_files_change(arena, game, file):
    function = {"name": "function", "command": ["python3", "adapted.py", "function"]}
    for played, edit in [(10, ""), (0, ""), (10, "# changed\n")]:
        if edit:
            (arena.folder / file).write_text((arena.folder / file).read_text() + edit)
        arena.run(game, [function, "random"], 10)
        assert f"Played {played} games" in arena.last.stderr


def test_an_installed_environment_counts_too(arena, monkeypatch):
    package = arena.folder / "elsewhere/lab"
    package.mkdir(parents=True)
    shutil.move(arena.folder / "race.py", package)
    shutil.move(arena.folder / "cards.py", package.parent)
    monkeypatch.setenv("PYTHONPATH", str(package.parent))
    for played, text in [(2, ""), (0, ""), (2, "# changed")]:
        (package / "__init__.py").write_text(text)
        arena.run("pettingzoo:lab.race")
        assert f"Played {played} games" in arena.last.stderr


def test_an_own_game_is_searched_only_where_that_is_safe(arena):
    assert leader(arena.run("openspiel:high_card", [MCTS, "random"], 200)) == "mcts"
    assert leader(arena.run("pettingzoo:race(hidden=false)", [MCTS, "random"], 20)) == "mcts"
    for game in ["pettingzoo:race", "pettingzoo:race(hidden=false,slip=0.1)"]:
        assert "mcts" in arena.refusal(game, [MCTS, "random"])


@pytest.mark.parametrize(
    "game",
    [
        "openspiel:negotiation",
        "openspiel:kuhn_poker(players=3)",
        "pettingzoo:pettingzoo.classic.leduc_holdem_v4",
        "pettingzoo:race(slip=0.3)",
    ],
)
def test_shards_play_the_same_games_and_deals_differ(arena, game):
    def played(results):
        return [(g["position"], g["moves"], g["returns"]) for g in arena.games(results)]

    arena.run(game, games=24)
    for shard in ("0/2", "1/2"):
        arena("run", "t.yaml", "--shard", shard, "--out", f"part{shard[0]}")
    arena("merge", "part0", "part1", "--out", "merged")
    games = played("results/t")
    assert played("merged") == games
    assert games[0][0] == games[1][0] != games[-1][0]


@pytest.mark.parametrize("name", ["negotiation", "tarok"])
def test_a_game_that_draws_its_own_chance_takes_it_from_the_seed(arena, name):
    def picture(seed):
        return arena("rules", f"openspiel:{name}", "--position", seed).stdout

    assert picture("1") == picture("1") != picture("2")
    arena("check", f"openspiel:{name}", "--kind", "game", "--games", "20")


@pytest.mark.parametrize(
    "game",
    [
        "openspiel:tic_tac_toe",
        "openspiel:leduc_poker",
        "openspiel:phantom_ttt",
        "openspiel:goofspiel(num_cards=4)",
        "openspiel:high_card",
        "openspiel:stones_and_gems",
        "pettingzoo:pettingzoo.classic.tictactoe_v3",
        "pettingzoo:pettingzoo.classic.leduc_holdem_v4",
        "pettingzoo:race(slip=0.2)",
    ],
)
def test_a_bridged_game_passes_the_conformance_suite(arena, game):
    arena("check", game, "--kind", "game", "--games", "30")
