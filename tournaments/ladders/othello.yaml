# Reference opponents, from the weakest up. Copy your agent into ../plugins to see where it stands.
name: The Othello ladder
seed: 1
game: othello
plugins: ../plugins
stop: decided
games_per_match: 200
agents:
  - random
  - {name: mcts-20, plugin: mcts, params: {simulations: 20}}
  - {name: mcts-100, plugin: mcts, params: {simulations: 100}}
  - {name: mcts-1000, plugin: mcts, params: {simulations: 1000}}
  - dropped-in
