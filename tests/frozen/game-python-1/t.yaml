seed: 1
game: {name: ./game.py, rounds: 3}
games_per_match: 12
agents: [{name: a, plugin: random}, {name: b, plugin: random}]
