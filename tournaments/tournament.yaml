# The main tournament. A library or a .py file copied into plugins/ beside this file takes part
# in the round robin of every game that it plays.
name: The bundled agents
seed: 1
events:
  - game: tictactoe
    games_per_match: 1000
    agents:
      - random
      - minimax
      - {plugin: mcts, params: {simulations: 1000}}
      - name: sarsa
        plugin: tictactoe-td
        params: {algorithm: sarsa}
        train: {games: 20000, against: self, checkpoints: 10}
      - name: q-learning
        plugin: tictactoe-td
        params: {algorithm: q-learning}
        train: {games: 20000, against: self, checkpoints: 10}
      - dropped-in

  - game: durak
    games_per_match: 2000
    agents:
      - random
      - durak-greedy
      - durak-fuzzy
      - name: fuzzy-trained
        plugin: durak-fuzzy
        train: {games: 40000, against: initial}
      - dropped-in

  # Search takes thousands of times as long as a rule, so it plays fewer games.
  - name: Durak against search
    game: durak
    schedule: gauntlet
    games_per_match: 60
    agents: [{plugin: mcts, params: {simulations: 1000}}, random, durak-greedy]

  - game: quarto
    games_per_match: 30
    agents:
      - random
      - {name: minimax-2, plugin: minimax, params: {depth: 2}}
      - {plugin: mcts, params: {simulations: 1000}}
      - quarto-genetic
      - dropped-in

  # The engine is deterministic, so each pair of games starts from other random moves.
  - game: xiangqi
    games_per_match: 30
    openings: {random_moves: 2}
    agents:
      - random
      - {name: one-ply, plugin: xiangqi-database, params: {depth: 1}}
      - {plugin: xiangqi-database, params: {nodes: 1000}}
      - dropped-in

  # Small budgets keep this short. With its defaults, go-patterns beats GNU Go's level 0.
  - game: {name: go, size: 9}
    games_per_match: 20
    agents:
      - random
      - {plugin: mcts, params: {simulations: 100}}
      - {plugin: go-patterns, params: {simulations: 50, reading: 500}}
      - dropped-in

  - game: connect4
    games_per_match: 60
    agents:
      - random
      - {name: minimax-4, plugin: minimax, params: {depth: 4}}
      - {plugin: mcts, params: {simulations: 1000}}
      - dropped-in

  # `minimax` looks for nothing but mate, so some of its games are drawn.
  - game: chess
    games_per_match: 20
    agents:
      - random
      - {name: minimax-3, plugin: minimax, params: {depth: 3}}
      - dropped-in

  # A bundled library, which comes in as a game of your own would.
  - game: othello
    games_per_match: 30
    agents:
      - random
      - {name: minimax-3, plugin: minimax, params: {depth: 3}}
      - {plugin: mcts, params: {simulations: 200}}
      - dropped-in
