# How far does long training take the fuzzy player, and does its opponent matter?
# `policy` is durak-search without its search, which is fast enough to train against.
name: Long training at Durak
seed: 1
game: durak
baseline: durak-greedy
games_per_match: 6000
agents:
  - durak-greedy
  - {name: policy, plugin: durak-search, params: {deals: 0, nodes: 0, move_ms: 5000}}
  - name: against-initial
    plugin: durak-fuzzy
    params: {control: false}
    train: {games: 200000, against: initial}
  - name: against-greedy
    plugin: durak-fuzzy
    params: {control: false}
    train: {games: 200000, against: durak-greedy}
  - name: against-policy
    plugin: durak-fuzzy
    params: {control: false}
    train: {games: 200000, against: policy}
