"""Two histories that a seat can't tell apart give it the same messages, byte for byte."""

import json
from collections import defaultdict

import pyspiel
import pytest


def moments(name, stored, seat):
    """At each of the seat's turns and at the end: what OpenSpiel says it knows, and the truth."""
    state, actions = pyspiel.load_game(name).new_initial_state(), list(map(int, stored["moves"]))
    while not state.is_terminal():
        is_joint, left = state.is_simultaneous_node(), actions[len(state.history()) :]
        if is_joint or state.current_player() == seat:
            # At a simultaneous turn, the seats before this one have already chosen.
            truth = state.history() + (left[:seat] if is_joint else [])
            yield state.information_state_string(seat), tuple(truth)
        state.apply_actions(left[:2]) if is_joint else state.apply_action(left[0])
    yield (state.information_state_string(seat), state.returns()[seat]), tuple(actions)


@pytest.mark.parametrize("form", ["usual", "tensor", "state"])
@pytest.mark.parametrize(
    "name", ["phantom_ttt", "kuhn_poker", "goofspiel(num_cards=4,imp_info=True)"]
)
def test_messages_depend_only_on_the_information_state(arena, name, form):
    told, truths = told_and_truths(arena, name, form)
    assert all(len(messages) == 1 for messages in told.values())
    assert sum(len(histories) > 1 for histories in truths.values()) >= 10


def test_a_bid_is_secret_until_both_are_in(arena):
    told, truths = told_and_truths(arena, "goofspiel(num_cards=3)", "usual")
    first_turns = [key for key in told if key[0] == 1 and len(next(iter(truths[key]))) == 2]
    assert len(first_turns) == 3
    assert all((len(told[key]), len(truths[key])) == (1, 3) for key in first_turns)


def told_and_truths(arena, name, form):
    spy = {"name": "spy", "command": ["python3", "spy.py", form, "heard.log"]}
    arena.run(f"openspiel:{name}", [spy, "random"], 300)
    heard = iter((arena.folder / "heard.log").read_bytes().splitlines())
    told, truths = defaultdict(set), defaultdict(set)
    for stored in arena.games():
        seat = stored["agents"].index("spy")
        start = json.loads(next(heard))
        assert (start["type"], start["position"]) == ("start", None)
        for known, truth in moments(name, stored, seat):
            told[seat, known].add(next(heard))
            truths[seat, known].add(truth)
    assert next(heard, None) is None
    return told, truths


@pytest.mark.parametrize("name", ["phantom_ttt", "gin_rummy", "stones_and_gems"])
def test_search_is_refused_where_it_would_see_too_much(arena, name):
    assert "mcts" in arena.refusal(f"openspiel:{name}", ["mcts", "random"])
