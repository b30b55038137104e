seed: 1
game: connect4
games_per_match: 4
agents:
  - ./frozen.so
  - {name: trained, plugin: ./frozen.so, params: {playouts: 1}, train: {games: 50, against: initial}}
  - {name: quitter, plugin: ./frozen.so, params: {patience: 3}}
