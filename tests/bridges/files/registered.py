"""A user's OpenSpiel game: each seat gets a card, and the first may raise the stake."""

import numpy as np
import pyspiel
from cards import CARDS

KIND = pyspiel.GameType(
    short_name="high_card",
    long_name="High card",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=False,
    provides_observation_tensor=False,
)


class HighCard(pyspiel.Game):
    def __init__(self, params=None):
        super().__init__(KIND, pyspiel.GameInfo(2, CARDS, 2, -4.0, 4.0, 0.0, 1), params or {})

    def new_initial_state(self):
        return Deal(self)

    def make_py_observer(self, kind=None, params=None):
        return OwnCard()


class Deal(pyspiel.State):
    def __init__(self, game):
        super().__init__(game)
        self.actions = []

    def current_player(self):
        players = [pyspiel.PlayerId.CHANCE] * 2 + [0, pyspiel.PlayerId.TERMINAL]
        return players[len(self.actions)]

    def is_terminal(self):
        return len(self.actions) == 3

    def chance_outcomes(self):
        left = [card for card in range(CARDS) if card not in self.actions]
        return [(card, 1 / len(left)) for card in left]

    def _legal_actions(self, player):
        return [0, 1]

    def _apply_action(self, action):
        self.actions.append(action)

    def _action_to_string(self, player, action):
        return ["stay", "raise"][action] if player >= 0 else f"card {action}"

    def returns(self):
        if not self.is_terminal():
            return [0, 0]
        first, second, raised = self.actions
        won = (4 if raised else 1) * (1 if first > second else -1)
        return [won, -won]

    def resample_from_infostate(self, player, unit):
        others = [card for card in range(CARDS) if card != self.actions[player]]
        actions, state = list(self.actions), self.get_game().new_initial_state()
        actions[1 - player] = others[int(unit() * len(others))]
        for action in actions:
            state.apply_action(action)
        return state

    def __str__(self):
        return str(self.actions)


class OwnCard:
    def __init__(self):
        self.tensor = np.zeros(CARDS, np.float32)
        self.dict = {"card": self.tensor}

    def set_from(self, state, player):
        self.tensor[:] = [card in state.actions[player : player + 1] for card in range(CARDS)]

    def string_from(self, state, player):
        return str(state.actions[player : player + 1] + state.actions[2:])


pyspiel.register_game(KIND, HighCard)
