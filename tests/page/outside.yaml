# Each way in which a game from outside is drawn.
seed: 1
games_per_match: 2
agents: [random, {name: other, plugin: random}]
events:
  - {name: othello, game: othello}
  - {name: hearts, game: ../../tournaments/hearts/hearts.py}
  - {name: views, game: {name: ./party.py, seats: 3, hidden: true}}
  - {name: at-once, game: {name: ./party.py, seats: 8, at_once: true, picture: text}}
  - {name: alone, game: {name: ./party.py, seats: 1, picture: grid}}
  - {name: svg, game: {name: ./party.py, hidden: true, picture: svg}}
  - {name: huge, game: {name: ./party.py, picture: huge}}
  - {name: active-svg, game: {name: ./party.py, seats: 2, mischief: true, picture: svg}}
  - {name: broken-svg, game: {name: ./party.py, seats: 2, mischief: true, picture: broken}}
  - {name: active-grid, game: {name: ./party.py, seats: 2, mischief: true, picture: grid}}
