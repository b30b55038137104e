game: tictactoe
agents:
  - random
  - name: td
    plugin: tictactoe-td
    vary: {algorithm: [sarsa, q-learning], epsilon: [0.05, 0.1]}
    train: {games: 20_000}
