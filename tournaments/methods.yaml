# Does Q-learning beat Sarsa? Each is trained from ten seeds, and each copy meets random play.
name: Q-learning or Sarsa
seed: 1
game: tictactoe
schedule: gauntlet
games_per_match: 2000
agents:
  - random
  - name: q-learning
    plugin: tictactoe-td
    params: {algorithm: q-learning}
    train: &training {games: 5000, against: self, repeats: 10, checkpoints: 10}
  - name: sarsa
    plugin: tictactoe-td
    params: {algorithm: sarsa}
    train: *training
