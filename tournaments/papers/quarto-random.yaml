# The thesis's outcomes of random play, on a million games of each size.
# For game lengths and the first cell's type: arena agent quarto-genetic thesis
name: Random Quarto
seed: 1
seats: fixed
games_per_match: 1000000
agents:
  - {name: first, plugin: random}
  - {name: second, plugin: random}
events:
  - game: quarto:size=2
  - game: quarto
