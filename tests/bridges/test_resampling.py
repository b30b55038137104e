"""A new deal is one that the seat can't tell from the true one, and owes nothing to the rest."""

import random

import pyspiel
import pytest
from arena_bridge.resample import resampler_of
from arena_bridge.spiel_games import draw_chance

GAMES = [
    "bargaining",
    "blackjack",
    "bridge(use_double_dummy_result=false)",
    "colored_trails",
    "euchre",
    "euchre(allow_lone_defender=true)",
    "hearts",
    "hearts(pass_cards=false)",
    "kuhn_poker(players=3)",
    "leduc_poker",
    "leduc_poker(players=3,suit_isomorphism=true)",
    "oh_hell",
    "oh_hell(players=4,num_suits=3,num_cards_per_suit=7)",
    "universal_poker",
    "universal_poker(numPlayers=3,numHoleCards=2,blind=100 100 100,stack=900 900 900)",
]


def turns(game, games):
    rng = random.Random(1)
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(draw_chance(state, rng))
            else:
                yield state.clone()
                state.apply_action(rng.choice(state.legal_actions()))


def sight(state, seat):
    kind = state.get_game().get_type()
    ways = [f"{a}_{b}" for a in ("observation", "information_state") for b in ("string", "tensor")]
    seen = [getattr(state, way)(seat) for way in ways if getattr(kind, f"provides_{way}")]
    return state.current_player(), state.legal_actions(seat), seen


@pytest.mark.parametrize("name", GAMES)
def test_a_new_deal_looks_the_same_and_depends_on_nothing_else(name):
    game = pyspiel.load_game(name)
    draw, changes = resampler_of(game).draw, 0
    for number, state in enumerate(turns(game, 60 if game.max_game_length() < 40 else 6)):
        for seat in {state.current_player(), number % game.num_players()}:
            other = draw(state, seat, random.Random(-number))
            assert sight(other, seat) == sight(state, seat), state.history()
            again = [draw(one, seat, random.Random(7)).history() for one in (state, other)]
            assert again[0] == again[1], state.history()
            changes += other.history() != state.history()
    assert changes > 10


@pytest.mark.parametrize("name", ["blackjack", "euchre", "hearts", "leduc_poker", "oh_hell"])
def test_any_unseen_card_can_turn_up_in_another_hand(name):
    """OpenSpiel's own fails this at euchre and Oh Hell, where it keeps the undealt cards."""
    game = pyspiel.load_game(name)
    state, draw = next(turns(game, 1)), resampler_of(game).draw
    seat, deck = state.current_player(), {"euchre": 24, "leduc_poker": 6}.get(name, 52)
    deals = [draw(state, seat, random.Random(seed)).history() for seed in range(1000)]
    assert {card for deal in deals for card in deal} == set(range(deck))


@pytest.mark.parametrize("name", ["oh_hell", "bridge(use_double_dummy_result=false)"])
def test_nobody_is_dealt_a_suit_that_they_failed_to_follow(name):
    game = pyspiel.load_game(name)
    for state in list(turns(game, 6))[::3]:
        replayed = game.new_initial_state()
        sample = resampler_of(game).draw(state, state.current_player(), random.Random(0))
        for action in sample.history():
            replayed.apply_action_with_legality_check(action)


@pytest.mark.parametrize("name", ["gin_rummy", "phantom_ttt", "liars_dice"])
def test_other_games_are_not_dealt_again(name):
    assert resampler_of(pyspiel.load_game(name)) is None
