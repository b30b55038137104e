name: Keys of release 1
seed: released
games_per_match: 2
x-first: &first {name: first, command: [sh, first.sh]}
x-bot: &bot {name: bot, command: [python3, bot.py]}
x-pair: &pair [*first, *bot]
events:
  - name: scripts
    game: durak
    schedule: gauntlet
    agents:
      - *first
      - {name: plain, plugin: bot.py}
      - {name: folder, command: [sh, main.sh], dir: team}
      - name: settings
        command: python3 bot.py --depth 3 bold
        params: {rate: 0.5, style: bold, layers: [8, 4], deep: {on: true}}
      - {<<: *bot, name: odds, env: {STYLE: shy}, time: {base: 5min, increment: 2s, margin: 1s}}

  - name: book
    game: tictactoe
    games_per_match: 10
    openings: {file: lines.txt}
    agents: *pair
  - name: book in order
    game: tictactoe
    games_per_match: 6
    openings: {file: lines.txt, order: sequential, repeat: 2}
    agents: [*first, {<<: *bot, learn: true}]

  - name: training
    game: tictactoe
    schedule: gauntlet
    baseline: first
    agents:
      - *first
      - {<<: *bot, name: self, state: learned, train: {games: 6, against: self, checkpoints: 2}}
      - {<<: *bot, name: initial, train: {games: 4, against: initial}}
      - {<<: *bot, name: copy, train: {games: 4, against: first, repeats: 2}}
      - {<<: *bot, name: given, state: given}
  - name: learner
    game: connect4
    games_per_match: 6
    agents: [*first, {<<: *bot, learn: true}]

  - {name: fixed seats, game: quarto, seats: fixed, time: none, agents: *pair}
  - {name: unpaired, game: durak, paired: false, memory: 1GiB, agents: *pair}
  - {name: once, game: connect4, openings: {random_moves: 2}, agents: *pair}
  - {name: twice, game: connect4, openings: {random_moves: 2}, agents: *pair}

  - name: xiangqi engines
    game: xiangqi
    openings: {file: book.pgn, plies: 2}
    games_per_match: 4
    adjudicate: {max_moves: 2, resign: {score: 800, moves: 3}, draw: {score: 5, after: 40}}
    agents:
      - {name: uci, protocol: uci, command: ./engine.sh, options: {Hash: 4}, limits: {nodes: 500}}
      - {name: ucci, protocol: ucci, command: sh engine.sh, limits: {depth: 2}, ranks: 0-9}
  - name: go engines
    game: {name: go, size: 5, komi: 0.5}
    agents:
      - {name: one, protocol: gtp, command: sh engine.sh gtp, options: {level: 1}}
      - {name: two, protocol: gtp, command: ./engine.sh gtp}
