# How strong mcts is: against perfect play at tic-tac-toe, and against the cheapest card at Durak.
name: Monte Carlo tree search
seed: 1
events:
  - {game: tictactoe, games_per_match: 1000, agents: [mcts, minimax]}
  - {game: durak, games_per_match: 800, agents: [mcts, durak-greedy]}
