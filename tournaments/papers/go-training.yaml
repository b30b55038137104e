# Learns the patterns that go-patterns ships with, in half an hour of one core. To ship them:
# cp tournaments/papers/results/go-state/policy.txt agents/go-patterns/
name: Go training
seed: 1
game: go
games_per_match: 40
agents:
  - name: trained
    plugin: go-patterns
    params: {simulations: 1200, reading: 0, from_scratch: true}
    train: {games: 900, against: self}
    state: results/go-state
  - {name: untrained, plugin: go-patterns, params: {simulations: 1200, reading: 0, patterns: false}}
