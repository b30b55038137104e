# 24 budgets of one search, each a quarter above the last. docs/statistics.md gives the width of their places.
seed: 1
game: connect4
games_per_match: 40
agents:
  - plugin: mcts
    vary:
      simulations: [4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, 51, 64, 81, 102, 128, 161, 203, 256, 323, 406, 512, 645, 813]
