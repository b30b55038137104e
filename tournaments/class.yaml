# A class's Durak league, with marks. Put the course system's download beside this file.
# There is no seed here on purpose: an agent that knew it would know the deals.
name: Class league
game: durak
games_per_match: 100
isolation: sandbox
memory: 512MiB
time: {move: 1s}
agents:
  - random
  - {name: reference, plugin: durak-greedy}
  - each: hand-ins.zip
marks:
  - {beats: random, points: 10}
  - {score: 45%, against: reference, points: 20}
  - {forfeits: 0, points: 5}
