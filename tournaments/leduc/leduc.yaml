# CFR, tree search and random play at OpenSpiel's Leduc poker. It needs `pip install open-spiel`.
name: Leduc poker
game: openspiel:leduc_poker
games_per_match: 1000
agents:
  - {name: cfr, plugin: cfr.py, vary: {iterations: [3, 50]}}
  - {name: ismcts, plugin: ismcts.py}
  - {name: mcts, plugin: mcts, params: {simulations: 30}}
  - random
