# A language model against random play. docs/remote-agents.md explains it.
# MODEL_URL names the service, and MODEL_API_KEY holds its key, if it needs one.
game: tictactoe
games_per_match: 64
agents:
  - name: model
    plugin: model.py
    params: {model: your-model, input_price: 1.0, output_price: 4.0}
    time: 2m
    waits: true
    retries: 2
    max_usage: {cost: 2}
  - random
