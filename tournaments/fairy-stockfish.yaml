# The bundled xiangqi engine against Fairy-Stockfish's skill levels, at equal time.
# On Debian and Ubuntu: apt install fairy-stockfish
name: xiangqi-database against Fairy-Stockfish
seed: 1
game: xiangqi
schedule: gauntlet
games_per_match: 30
openings: {random_moves: 2}
time: {move: 30ms, margin: 500ms}
adjudicate:
  resign: {score: 1000, moves: 3}
  max_moves: 150
agents:
  - {plugin: xiangqi-database, params: {clock: true}}
  - name: skill-5
    protocol: uci
    command: /usr/games/fairy-stockfish
    options: {Skill Level: 5}
  - name: skill-10
    protocol: uci
    command: /usr/games/fairy-stockfish
    options: {Skill Level: 10}
  - name: skill-15
    protocol: uci
    command: /usr/games/fairy-stockfish
    options: {Skill Level: 15}
  - name: skill-20
    protocol: uci
    command: /usr/games/fairy-stockfish
    options: {Skill Level: 20}
