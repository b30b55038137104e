seed: 1
game: ./high_card.py
games_per_match: 120
agents:
  - {name: sound, command: [python3, staker.py, "345"]}
  - {name: bold, command: [python3, staker.py, "012345"]}
  - {name: foolish, command: [python3, staker.py, "01"]}
  - random
events:
  - {name: returns}
  - {name: rank, score: rank}
  - {name: sample, budget: 360, games_per_match: 120}
