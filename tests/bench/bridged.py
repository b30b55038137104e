"""Checks that bridged games reach 15,000 moves a second, or a quarter of a plain Python loop's."""

from __future__ import annotations

import sys

import peer
import speed

with speed.one_core():
    slow = []
    for name, games in speed.BRIDGED.items():
        # The best of three, as the machine can only slow a run down.
        ours = max(speed.bridged_moves(name, games // 2) for _ in range(3))
        loop = peer.python_loop(name)
        print(f"{name}: {ours:,.0f} moves/s, and {loop:,.0f} in a plain Python loop")
        slow += [name] if ours < min(15_000, loop / 4) else []
sys.exit(f"Too slow at {', '.join(slow)}" if slow else 0)
