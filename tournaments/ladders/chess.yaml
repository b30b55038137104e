# Reference opponents, from the weakest up. Copy your agent into ../plugins to see where it stands.
name: The chess ladder
seed: 1
game: chess
plugins: ../plugins
stop: decided
games_per_match: 400
agents:
  - random
  - {name: minimax-1, plugin: minimax, params: {depth: 1}}
  - {name: minimax-3, plugin: minimax, params: {depth: 3}}
  - dropped-in
