# Liu, Zhang and Xing's experiment. A learner always moves first against a deterministic opponent
# that looks one ply deeper. Each opening is played ten times running, from an empty database.
# xiangqi_first_win.py, beside this file, sums the results up.
name: Learning from lost xiangqi games
seed: 1
game: xiangqi
seats: fixed
games_per_match: 1200
openings: {random_moves: 4, repeat: 10}
events:
  - name: The key move
    agents:
      - {name: key-move, plugin: xiangqi-database, learn: true, params: {depth: 3, store: key-move}}
      - {name: opponent, plugin: xiangqi-database, params: {depth: 4}}
  - name: All positions
    agents:
      - {name: all, plugin: xiangqi-database, learn: true, params: {depth: 3, store: all}}
      - {name: opponent, plugin: xiangqi-database, params: {depth: 4}}
  - name: The control
    # Nothing changes between its games, so two of each opening show all ten.
    games_per_match: 240
    openings: {random_moves: 4, repeat: 2}
    agents:
      - {name: none, plugin: xiangqi-database, learn: true, params: {depth: 3, store: none}}
      - {name: opponent, plugin: xiangqi-database, params: {depth: 4}}
