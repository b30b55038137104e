# Reference opponents, from the weakest up. Copy your agent into ../plugins to see where it stands.
name: The Durak ladder
seed: 1
game: durak
plugins: ../plugins
stop: decided
games_per_match: 600
agents:
  - random
  - durak-greedy
  - {name: mcts-1000, plugin: mcts, params: {simulations: 1000}}
  - {plugin: durak-search, params: {move_ms: 1000}} # So that a busy machine changes no move
  - dropped-in
