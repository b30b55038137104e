# Reference opponents, from the weakest up. Copy your agent into ../plugins to see where it stands.
name: The xiangqi ladder
seed: 1
game: xiangqi
plugins: ../plugins
stop: decided
games_per_match: 200
# The engine is deterministic, so each pair of games starts from other random moves.
openings: {random_moves: 2}
agents:
  - random
  - {name: depth-1, plugin: xiangqi-database, params: {depth: 1}}
  - {name: depth-2, plugin: xiangqi-database, params: {depth: 2}}
  - {name: depth-4, plugin: xiangqi-database, params: {depth: 4}}
  - dropped-in
