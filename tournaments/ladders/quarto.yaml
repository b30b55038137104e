# Reference opponents, from the weakest up. Copy your agent into ../plugins to see where it stands.
name: The Quarto ladder
seed: 1
game: quarto
plugins: ../plugins
stop: decided
games_per_match: 200
agents:
  - random
  - {name: minimax-2, plugin: minimax, params: {depth: 2}}
  - {name: mcts-1000, plugin: mcts, params: {simulations: 1000}}
  - quarto-genetic
  - solver
  - dropped-in
