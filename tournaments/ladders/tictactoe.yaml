# Reference opponents, from the weakest up. Copy your agent into ../plugins to see where it stands.
name: The tic-tac-toe ladder
seed: 1
game: tictactoe
plugins: ../plugins
stop: decided
games_per_match: 2000
agents:
  - random
  - {name: minimax-1, plugin: minimax, params: {depth: 1}}
  - {name: minimax-2, plugin: minimax, params: {depth: 2}}
  - {name: minimax-4, plugin: minimax, params: {depth: 4}}
  - {name: perfect, plugin: minimax}
  - dropped-in
