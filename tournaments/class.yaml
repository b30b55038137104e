# A class's Durak league. Put each student's file or folder into submissions/ beside this file.
# There is no seed here on purpose: an agent that knew it would know the deals.
name: Class league
game: durak
games_per_match: 100
isolation: sandbox
memory: 512MiB
time: {move: 1s}
agents:
  - random
  - durak-greedy
  - each: submissions/*
