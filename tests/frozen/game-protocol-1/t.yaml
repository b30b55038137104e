seed: 1
game: {command: [sh, game.sh], stones: 9}
games_per_match: 12
agents: [{name: a, plugin: random}, {name: b, plugin: random}]
