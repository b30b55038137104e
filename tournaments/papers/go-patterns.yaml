# The pattern learner as a player, on 9x9.
name: Go patterns
seed: 1
game: go
events:
  - name: Against random
    games_per_match: 100
    agents: [go-patterns, random]

  - name: Against mcts at equal time
    games_per_match: 40
    agents:
      - {plugin: go-patterns, params: {move_ms: 10}}
      - {plugin: mcts, params: {move_ms: 10}}

  - name: With and without patterns, at equal time
    games_per_match: 200
    agents:
      - {plugin: go-patterns, params: {move_ms: 25, resign: 0.15}}
      - {name: plain, plugin: go-patterns, params: {move_ms: 25, resign: 0.15, patterns: false}}
