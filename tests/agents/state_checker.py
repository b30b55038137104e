"""Holds `turn.state()` to the host's simulator along random lines of play."""

import copy
import random

from arena_agent import State, run


def refuses(error, call):
    try:
        call()
    except error:
        return True
    return False


def choose(turn):
    seed, line = random.getrandbits(32), []
    state = turn.state(seed)
    assert isinstance(state, State)
    assert (type(state).__module__ == "_arena_rules") == turn.setup.params["native"], type(state)
    assert (state.to_move, state.legal()) == (turn.seat, turn.legal)
    assert state.view(turn.seat) == turn.view
    assert state.returns() == [0] * turn.setup.seats
    assert refuses(ValueError, lambda: state.play("no move"))
    assert refuses(TypeError, lambda: state.child(None))
    assert refuses(ValueError, lambda: state.view(turn.setup.seats))
    while state.to_move is not None and len(line) < 4:
        line.append(random.choice(state.legal()))
        before, twin, child = state.key, copy.deepcopy(state), state.child(line[-1])
        assert state.key == before == state.copy().key
        state.play(line[-1])
        assert (twin.key, child.key) == (before, state.key)
        seat = random.randrange(turn.setup.seats)
        host = turn.simulate(line, seed=seed, view=seat)
        assert (state.to_move, state.legal(), state.view(seat)) == (
            host.to_move,
            host.legal,
            host.view,
        )
        assert host.returns in (None, state.returns())
    if len(turn.moves) % 8 < 2:
        returns = state.play_out()
        assert (state.to_move, state.legal(), state.returns()) == (None, [], returns)
        assert state.play_out() == returns and len(returns) == turn.setup.seats
        assert refuses(ValueError, lambda: state.play(turn.legal[0]))
    return line[0]


run(choose, settings={"native": True})
