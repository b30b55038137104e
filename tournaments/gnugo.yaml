# go-patterns against GNU Go at its lowest level. Install GNU Go first: apt install gnugo
name: Against GNU Go
seed: 1
game: {name: go, size: 9, komi: 7.5}
games_per_match: 100
agents:
  - go-patterns
  - name: gnugo
    protocol: gtp
    # Without --max-level, GNU Go raises its level when it has time to spare.
    command: >-
      /usr/games/gnugo --mode gtp --level 0 --max-level 0
      --chinese-rules --positional-superko --capture-all-dead
