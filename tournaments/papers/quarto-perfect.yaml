# The genetic player against perfect play. To count its mistakes:
# arena export results/quarto-perfect | arena agent solver review -
name: Genetic Quarto against perfect play
seed: 1
game: quarto
games_per_match: 200
agents: [quarto-genetic, solver]
