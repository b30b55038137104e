# Games from the usual start and from set positions, under names that try to end their fields.
name: 'A "cup"] \'
seed: 1
games_per_match: 10
agents:
  - random
  - {name: '=1+1 "] } \ 象', command: [python3, ../page/mischief.py]}
events:
  - {name: go, game: go}
  - {name: large go, game: "go:size=19,komi=0", games_per_match: 2}
  - {name: set go, game: "go:size=5,komi=-2.5", openings: {file: go.txt}}
  - name: xiangqi
    game: xiangqi
    games_per_match: 4
    agents: [random, {plugin: minimax, params: {depth: 1}}]
  - name: set xiangqi
    game: xiangqi
    openings: {file: xiangqi.epd}
    adjudicate: {max_moves: 20}
