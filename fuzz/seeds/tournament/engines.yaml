game: xiangqi
openings: {random_moves: 4}
time: {base: 10s, increment: 100ms}
adjudicate: {max_moves: 150, resign: {score: 800, moves: 3}}
stop: {sprt: {elo0: 0, elo1: 5}}
agents:
  - {name: new, command: ./engine-new, protocol: ucci}
  - {name: old, command: ./engine-old, protocol: ucci}
