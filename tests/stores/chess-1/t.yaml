seed: 1
games_per_match: 2
time: 40/600+1
agents:
  - {name: a, protocol: uci, command: [sh, engine.sh]}
  - {name: b, protocol: uci, command: [sh, engine.sh]}
events:
  - {game: chess, adjudicate: {max_moves: 6}}
  - {game: "chess:chess960=true", openings: {random_moves: 6}}
