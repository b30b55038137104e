seed: 1
games_per_match: 2
adjudicate: {max_moves: 12}
agents: [{name: deep, plugin: ./search.so}, {name: shallow, plugin: ./search.so, params: {depth: 1}}]
events:
  - {game: tictactoe}
  - {game: durak}
  - {game: quarto}
  - {game: connect4}
  - {game: "go:size=5"}
  - game: xiangqi
    adjudicate: {max_moves: 2}
    agents:
      - {name: one, plugin: ./search.so, params: {depth: 1}}
      - {name: two, plugin: ./search.so, params: {depth: 1}}
