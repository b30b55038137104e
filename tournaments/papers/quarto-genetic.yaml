# The genetic player against yardsticks, against itself without selection, and against the
# operators that the thesis weighs. Every variant makes the same number of evaluations.
name: Genetic Quarto
seed: 1
game: quarto
schedule: gauntlet
games_per_match: 200
events:
  - name: Strength
    agents:
      - quarto-genetic
      - random
      - {name: minimax-2, plugin: minimax, params: {depth: 2}}
      - minimax
      - {plugin: mcts, params: {simulations: 1000}}
      - {name: no-selection, plugin: quarto-genetic, params: {selection: none}}

  - name: Operators
    agents:
      - quarto-genetic
      - {name: tournament, plugin: quarto-genetic, params: {selection: tournament}}
      - {name: rank, plugin: quarto-genetic, params: {selection: rank}}
      - {name: one-point, plugin: quarto-genetic, params: {crossover: one-point}}
      - {name: uniform, plugin: quarto-genetic, params: {crossover: uniform}}

  - name: The second seat at 2x2
    game: quarto:size=2
    schedule: round-robin
    seats: fixed
    games_per_match: 1000
    agents: [random, quarto-genetic]
