# Debian's chess engines, under each kind of book and clock. `.ci/checks/engines` plays it.
seed: 1
games_per_match: 2
schedule: gauntlet
x-engines:
  - &stockfish {name: stockfish, protocol: uci, command: stockfish, options: {Hash: 1}}
  - &glaurung {name: glaurung, protocol: uci, command: glaurung, options: {OwnBook: off, Threads: 1}}
  - &toga {name: toga, protocol: uci, command: toga2, options: {OwnBook: off}}
events:
  - name: depth
    game: chess
    openings: {file: book.pgn}
    agents:
      - {<<: *stockfish, limits: {depth: 8}}
      - {<<: *glaurung, limits: {depth: 1}}
      - {<<: *toga, limits: {depth: 1}}
  - name: clocks
    game: chess
    openings: {file: book.epd}
    time: {margin: 2s}
    adjudicate: {max_moves: 30, resign: {score: 600, moves: 2}}
    agents:
      - {<<: *stockfish, time: 0.5+0.01}
      - {<<: *glaurung, time: 10/0.2}
      - {<<: *toga, time: 10ms}
  - name: chess960
    game: chess:chess960=true
    agents:
      - {<<: *stockfish, limits: {depth: 8}}
      - {<<: *glaurung, limits: {depth: 1}}
      - {name: fairy, protocol: uci, command: fairy-stockfish, limits: {depth: 1}}
  # Random games reach the rarer moves and endings.
  - name: random
    game: chess:chess960=true
    games_per_match: 60
    agents: [random, {name: other, plugin: random}]
