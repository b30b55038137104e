seed: 1
games_per_match: 2
agents:
  - {name: plain, plugin: agent.py}
  - {name: trained, plugin: agent.py, train: {games: 50, against: plain}}
  - {name: quitter, plugin: agent.py, params: {patience: 3}}
events: [{game: tictactoe}, {game: durak}]
