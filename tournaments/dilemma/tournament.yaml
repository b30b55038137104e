# Agents are compared by their points against the whole field, not by who beats whom.
name: Prisoner's dilemma
seed: 1
game: {name: ./dilemma.py, rounds: 20, noise: 0.02}
games_per_match: 40
agents:
  - {name: tit-for-tat, plugin: ./strategies.py, params: {strategy: tit-for-tat}}
  - {name: grudger, plugin: ./strategies.py, params: {strategy: grudger}}
  - {name: win-stay-lose-shift, plugin: ./strategies.py, params: {strategy: win-stay-lose-shift}}
  - {name: always-cooperate, plugin: ./strategies.py, params: {strategy: always-cooperate}}
  - {name: always-defect, plugin: ./strategies.py, params: {strategy: always-defect}}
  - random
  - dropped-in
