# Is a change to a xiangqi engine a gain? As it stands, the change is twice the nodes.
# For your own builds: {name: new, command: ./engine-new, protocol: ucci}, and a `time`.
name: Engine test
seed: 1
game: xiangqi
openings: {file: xiangqi-openings.txt}
adjudicate: {max_moves: 150, resign: {score: 800, moves: 3}}
stop: {sprt: {elo0: 0, elo1: 10}}
agents:
  - {name: new, plugin: xiangqi-database, params: {nodes: 2000}}
  - {name: old, plugin: xiangqi-database, params: {nodes: 1000}}
