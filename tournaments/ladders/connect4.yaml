# Reference opponents, from the weakest up. Copy your agent into ../plugins to see where it stands.
name: The Connect Four ladder
seed: 1
game: connect4
plugins: ../plugins
stop: decided
games_per_match: 200
agents:
  - random
  - {name: minimax-2, plugin: minimax, params: {depth: 2}}
  - {name: mcts-300, plugin: mcts, params: {simulations: 300}}
  - {name: mcts-5000, plugin: mcts, params: {simulations: 5000}}
  - solver
  - dropped-in
