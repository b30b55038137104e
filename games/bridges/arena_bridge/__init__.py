"""OpenSpiel's and PettingZoo's games for the arena. `docs/bridges.md` is their manual."""
