# Reference opponents, from the weakest up. Copy your agent into ../plugins to see where it stands.
name: The Go ladder
seed: 1
game: {name: go, size: 9}
plugins: ../plugins
stop: decided
games_per_match: 200
agents:
  - random
  - {name: mcts-100, plugin: mcts, params: {simulations: 100}}
  - {name: patterns-100, plugin: go-patterns, params: {simulations: 100}}
  - {name: patterns-1000, plugin: go-patterns, params: {simulations: 1000}}
  - dropped-in
