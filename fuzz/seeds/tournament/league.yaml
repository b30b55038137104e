name: Winter league
seed: 42
games_per_match: 1000
events:
  - game: tictactoe
    agents:
      - random
      - name: sarsa
        plugin: tictactoe-td
        params: {algorithm: sarsa}
        train: {games: 50_000, against: self}
      - {name: mine, plugin: ./libmine.so}
      - {name: script, command: [python3, bot.py]}
      - {each: "submissions/*"}
      - dropped-in

  - game: {name: go, size: 9, komi: 7.5}
    games_per_match: 20
    time: {move: 2s}
    agents:
      - go-patterns
      - name: gnugo
        protocol: gtp
        command: gnugo --mode gtp --chinese-rules --positional-superko --capture-all-dead
