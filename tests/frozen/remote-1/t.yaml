seed: 1
game: tictactoe
games_per_match: 4
agents: [{plugin: script.py, retries: 2, waits: true, max_usage: {cost: 100}}, random]
