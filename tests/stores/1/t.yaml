name: Format 1
seed: 1
games_per_match: 4
openings: {random_moves: 3}
events:
  - game: durak
    agents:
      - {name: one, command: [sh, first.sh]}
      - {name: two, command: [sh, first.sh], train: {games: 2, against: one}}
      - random
  - game: tictactoe
    agents:
      - minimax
      - {plugin: tictactoe-td, train: {games: 20, checkpoints: 1}}
      - {name: wrong, command: [sh, -c, 'read -r hello; echo {\"type\":\"ready\"}; exit 3']}
  - {game: xiangqi, agents: [random, {plugin: xiangqi-database, params: {depth: 1}}]}
  - {game: "go:size=5", agents: [random, {name: other, plugin: random}]}
  - {game: quarto, agents: [random, {name: other, plugin: random}]}
  - {game: connect4, agents: [random, {name: other, plugin: random}]}
