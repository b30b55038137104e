# `arena tune` wins back what mcts loses by exploring far too much. Its default is 0.7.
seed: 1
game: connect4
budget: 2000
agents:
  - plugin: mcts
    params: {simulations: 100}
    tune: {exploration: {start: 4, min: 0, max: 5}}
