# Every kind of game, chart and ending that the page draws, under names that try to be markup.
name: </title><script>console.error("markup ran")</script>
seed: 1
games_per_match: 10
agents: [random, {plugin: mcts, params: {simulations: 10}}]
events:
  - game: tictactoe
    name: <img src="x">
    games_per_match: 20
    agents:
      - random
      - {plugin: tictactoe-td, train: {games: 2000, against: self, checkpoints: 4}}
      - {name: '"><svg onload=console.error(1)>', command: [python3, mischief.py]}
  - game: connect4
    games_per_match: 200
    stop: {sprt: {elo0: 0, elo1: 50}}
  - game: quarto
  - game: durak
    agents: [random, durak-greedy]
  - game: xiangqi
    agents: [random, {plugin: minimax, params: {depth: 1}}]
  - game: go
    agents: [random, {name: other, plugin: random}]
  - game: chess:chess960=true
    agents: [random, {plugin: minimax, params: {depth: 1}}]
