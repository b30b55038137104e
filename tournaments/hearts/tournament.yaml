# Each deal is played with the agents in every seat, so nobody is luckier with the cards.
name: Hearts
seed: 1
game: ./hearts.py
games_per_match: 400
agents:
  - ./careful.py
  - ./lowest.py
  - random
  - {name: another-random, plugin: random}
  - dropped-in
