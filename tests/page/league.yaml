# Forty agents, whose games are too many for one file.
game: tictactoe
seed: 1
games_per_match: 20
agents:
  - plugin: mcts
    vary:
      simulations: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,
        21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40]
