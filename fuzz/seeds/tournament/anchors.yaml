x-learner: &learner {plugin: tictactoe-td, train: {games: 20_000}}
game: tictactoe
agents:
  - {<<: *learner, name: bold, params: {epsilon: 0.3}}
  - {<<: *learner, name: shy, params: {epsilon: 0.01}}
