"""An agent on the Python helper of release 1, which lies beside it. Never edit either."""

from arena_agent import Agent, Resign, run, warn


class Searcher(Agent):
    def __init__(self, setup):
        super().__init__(setup)
        self.file = setup.state_dir and setup.state_dir / "games"
        self.games = int(self.file.read_text()) if self.file and self.file.exists() else 0
        if setup.params["patience"] < 4:
            warn("it gives up early")

    def start(self, start):
        self.seed, self.learn = start.seed, start.learn

    def choose(self, turn):
        if len(turn.moves) >= self.setup.params["patience"]:
            raise Resign

        def worth(move):
            after = turn.simulate([move], seed=self.seed, view=turn.seat, playouts=3)
            assert after.view.keys() == turn.view.keys()
            return after.score(turn.seat), (int(after.key, 16) + self.games) % 97

        move = max(turn.legal, key=worth)
        turn.explanation = f"{move} after {self.games} games"
        return move

    def end(self, end):
        assert end.result in ("win", "draw", "loss")
        self.games += self.learn
        self.trained = self.games >= 4

    def save(self, state_dir):
        (state_dir / "games").write_text(str(self.games))

    def series(self):
        return [{"name": "Games heard", "lines": [{"label": "all", "points": [[0, self.games]]}]}]


run(Searcher, settings={"patience": 20})
