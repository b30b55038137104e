# Claim: small changes of value hardly matter, and large ones make one player win steadily.
# Each rival differs from the paper's scale only in the values that it names.
name: Small and large changes of value
seed: 1
game: durak
schedule: gauntlet
baseline: paper-scale
games_per_match: 20000
agents:
  - {name: paper-scale, plugin: durak-fuzzy}

  # Small: one card crosses into its neighbour's term, as in a step of the paper's rule.
  - {name: ten-is-medium, plugin: durak-fuzzy, params: {values: {plain: [1, 2, 3, 4, 5.6, 6, 7, 8, 9]}}}
  - {name: jack-is-bad, plugin: durak-fuzzy, params: {values: {plain: [1, 2, 3, 4, 5, 5.4, 7, 8, 9]}}}
  - {name: ace-is-good, plugin: durak-fuzzy, params: {values: {plain: [1, 2, 3, 4, 5, 6, 7, 8, 9.6]}}}
  - name: trump-six-is-medium
    plugin: durak-fuzzy
    params: {values: {trump: [9.4, 11, 12, 13, 14, 15, 16, 17, 18]}}

  # Large: a whole row of the table changes.
  - {name: plain-halved, plugin: durak-fuzzy, params: {values: {plain: [0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5]}}}
  - {name: plain-reversed, plugin: durak-fuzzy, params: {values: {plain: [9, 8, 7, 6, 5, 4, 3, 2, 1]}}}
  - {name: trumps-doubled, plugin: durak-fuzzy, params: {values: {trump: [20, 22, 24, 26, 28, 30, 32, 34, 36]}}}
  - {name: trumps-as-plain, plugin: durak-fuzzy, params: {values: {trump: [1, 2, 3, 4, 5, 6, 7, 8, 9]}}}
