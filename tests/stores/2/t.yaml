seed: 1
game: ./bids.py:seats=3,at_once=true
games_per_match: 6
agents:
  - random
  - {name: low, command: [python3, bidder.py], params: {bid: "1"}}
  - {name: fair, command: [python3, bidder.py], params: {bid: "3"}}
  - {name: wrong, command: [python3, bidder.py], params: {bid: "7"}}
