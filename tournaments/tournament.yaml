# The main tournament. A library or a .py file copied into plugins/ beside this file takes part
# in every event whose game it plays.
name: The bundled agents
seed: 1
events:
  - game: tictactoe
    games_per_match: 1000
    agents:
      - random
      - minimax
      - dropped-in
