# How strong durak-search is with 50 ms a move, and what each of its parts adds.
name: The searching Durak player
seed: 1
game: durak
schedule: gauntlet
time: 50ms
events:
  - name: rules
    games_per_match: 1000
    agents:
      - durak-search
      - durak-greedy
      - {name: fuzzy-trained, plugin: durak-fuzzy, train: {games: 40000, against: initial}}
  - {name: mcts, games_per_match: 200, agents: [durak-search, mcts]}
  - name: parts
    games_per_match: 600
    agents:
      - durak-search
      - {name: no-inference, plugin: durak-search, params: {infer: false}}
      - {name: no-play-outs, plugin: durak-search, params: {deals: 0}}
      - {name: no-solver, plugin: durak-search, params: {nodes: 0}}
  - name: policy
    games_per_match: 10000
    agents:
      - {name: policy-alone, plugin: durak-search, params: {deals: 0, nodes: 0}}
      - durak-greedy
