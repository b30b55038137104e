seed: 3
game: tictactoe
agents: [random, {plugin: mcts, vary: {simulations: [2, 10, 50]}}]
events:
  - {name: league, schedule: adaptive, budget: 30}
  - {name: open, schedule: swiss, games_per_match: 2}
  - {name: cup, schedule: knockout, games_per_match: 2, top: 3, seeding: {event: league}}
