# Is a player that met the paper's 70% rule any stronger? And one that learned by the tested rule?
# Each is trained from several seeds, then meets the untrained player on fresh deals.
name: Learning card values
seed: 1
game: durak
schedule: gauntlet
baseline: untrained
games_per_match: 4000
agents:
  - {name: untrained, plugin: durak-fuzzy}
  - name: paper
    plugin: durak-fuzzy
    params: {rule: paper, period: 20, target: 0.7}
    train: {games: 20000, against: initial, repeats: 20}
  - name: tested
    plugin: durak-fuzzy
    train: {games: 40000, against: initial, repeats: 8}
