# Claim: folding the board's symmetries needs fewer games to learn.
# Each way of learning is trained from ten seeds, and stopped while it can still lose.
# Against perfect play, a learner that has finished scores 50%.
name: Tic-tac-toe symmetries
seed: 1
game: tictactoe
schedule: gauntlet
baseline: minimax
games_per_match: 200
agents:
  - minimax
  - name: sarsa-folded
    plugin: tictactoe-td
    params: {algorithm: sarsa, symmetry: true}
    train: {games: 2000, against: self, checkpoints: 4, repeats: 10}
  - name: sarsa-plain
    plugin: tictactoe-td
    params: {algorithm: sarsa, symmetry: false}
    train: {games: 2000, against: self, checkpoints: 4, repeats: 10}
  - name: q-folded
    plugin: tictactoe-td
    params: {algorithm: q-learning, symmetry: true}
    train: {games: 2000, against: self, checkpoints: 4, repeats: 10}
  - name: q-plain
    plugin: tictactoe-td
    params: {algorithm: q-learning, symmetry: false}
    train: {games: 2000, against: self, checkpoints: 4, repeats: 10}
