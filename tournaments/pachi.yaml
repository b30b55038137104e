# go-patterns against Pachi at 5,000 playouts. Put Pachi's folder, with its program and pattern files, beside this
# file as `pachi`. For equal time, set `move_ms` to what Pachi takes on your machine: the report page shows it.
name: Against Pachi
seed: 1
game: {name: go, size: 9, komi: 7.5}
games_per_match: 60
time: 60s
agents:
  - {plugin: go-patterns, params: {move_ms: 420, resign: 0.15}}
  - name: pachi
    protocol: gtp
    command: ./pachi/pachi -d 0 -t =5000 threads=1,pass_all_alive
    env: {DATA_DIR: pachi}
