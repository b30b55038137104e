# A function at PettingZoo's Connect Four. It needs `pip install 'pettingzoo[classic]'`.
name: PettingZoo
game: pettingzoo:pettingzoo.classic.connect_four_v3
agents: [stacker.py, random]
