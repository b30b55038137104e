"""`python3 -m arena_bridge PACKAGE NAME` serves a game, and `installed` lists them."""

from __future__ import annotations

import os
import sys

# An agent beside the tournament file may be called `random.py` or `chess.py`.
sys.path[:] = [folder for folder in sys.path if folder != os.getcwd()]

from arena_game import serve

from .common import Bridge, BridgeServer

if sys.argv[1] == "installed":
    from .installed import answer

    answer()
else:
    game: type[Bridge]
    if sys.argv[1] == "openspiel":
        from .openspiel import OpenSpiel as game
    else:
        from .pettingzoo import PettingZoo as game
    game.target = sys.argv[2]
    serve(game, BridgeServer)
