# One event for each question that a file can ask.
name: Four questions
seed: 1
events:
  - name: league
    game: connect4
    games_per_match: 20
    agents:
      - random
      - {name: shallow, plugin: minimax, params: {depth: 1}}
      - {name: deep, plugin: minimax, params: {depth: 3}}
      - {name: "search(simulations=20,exploration=1.4,rollouts=1)", plugin: mcts, params: {simulations: 20}}
      - {name: "search(simulations=30,exploration=1.4,rollouts=1)", plugin: mcts, params: {simulations: 30}}
      - {name: lucky, plugin: random}
      - {name: unlucky, plugin: random}
  - name: change
    game: connect4
    games_per_match: 400
    stop: {sprt: {elo0: 0, elo1: 50}}
    agents:
      - {name: new, plugin: mcts, params: {simulations: 40}}
      - {name: old, plugin: mcts, params: {simulations: 15}}
  - name: methods
    game: tictactoe
    games_per_match: 100
    agents:
      - random
      - {name: long, plugin: tictactoe-td, train: {games: 3000, against: self, checkpoints: 3, repeats: 3}}
      - {name: short, plugin: tictactoe-td, train: {games: 90, against: self, checkpoints: 3, repeats: 3}}
  - name: four seats
    game: ../../tournaments/hearts/hearts.py
    games_per_match: 4
    agents: [random, {name: other, plugin: random}]
  - name: cards
    game: durak
    games_per_match: 4
    agents: [random, durak-fuzzy]
