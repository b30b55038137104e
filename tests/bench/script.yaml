# Two Python scripts. For moves a second, divide the report's `moves` by the time of the whole run.
game: tictactoe
seed: 1
games_per_match: 20000
agents:
  - {name: one, plugin: random_script.py}
  - {name: other, plugin: random_script.py}
